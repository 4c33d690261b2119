"""Small invented treebanks, written as form/lemma/POS/head/relation/features."""

_FEATURES = {
    "m": "Gender=Masc",
    "f": "Gender=Fem",
    "s": "Number=Sing",
    "p": "Number=Plur",
    "1": "Person=1",
    "3": "Person=3",
    "pres": "Mood=Ind|Tense=Pres|VerbForm=Fin",
    "past": "Mood=Ind|Tense=Past|VerbForm=Fin",
    "fut": "Mood=Ind|Tense=Fut|VerbForm=Fin",
    "inf": "VerbForm=Inf",
    "acc": "Case=Acc",
    "rel": "PronType=Rel",
}


def rows(words):
    """A word may leave out its form, and its features."""
    table = []
    for id, word in enumerate(words.split(), 1):
        parts = word.split("/")
        form, lemma, pos, head, relation, *given = parts if parts[3].isdigit() else ["_", *parts]
        features = "|".join(_FEATURES[code] for each in given for code in each.split(",")) or "_"
        table.append([str(id), form, lemma, pos, "_", features, head, relation, "_", "_"])
    return table


def conllu(table, text=""):
    return f"# text = {text}\n" + "".join("\t".join(row) + "\n" for row in table) + "\n"


def _corpus():
    nouns = [("o", "preço", "m"), ("a", "taxa", "f"), ("o", "custo", "m"), ("a", "renda", "f")]
    verbs = [("subiu", "subir"), ("caiu", "cair"), ("mudou", "mudar")]
    for article, noun, gender in nouns:
        for form, verb in verbs:
            for month in ("maio", "junho"):
                yield (
                    f"{article.upper()} {noun} anual {form} em {month}.",
                    f"{article.upper()}/o/DET/2/det/{gender},s "
                    f"{noun}/{noun}/NOUN/4/nsubj/{gender},s "
                    f"anual/anual/ADJ/2/amod/{gender},s {form}/{verb}/VERB/0/root/past,3,s "
                    f"em/em/ADP/6/case {month}/{month}/NOUN/4/obl/m,s ././PUNCT/4/punct",
                )
            yield (
                f"O banco não {form} {article} nov{article} {noun}.",
                "O/o/DET/2/det/m,s banco/banco/NOUN/4/nsubj/m,s não/não/ADV/4/advmod "
                f"{form}/{verb}/VERB/0/root/past,3,s {article}/o/DET/7/det/{gender},s "
                f"nov{article}/novo/ADJ/7/amod/{gender},s {noun}/{noun}/NOUN/4/obj/{gender},s "
                "././PUNCT/4/punct",
            )


CORPUS = "".join(conllu(rows(words), text) for text, words in _corpus())
