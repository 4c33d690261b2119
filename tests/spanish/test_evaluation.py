"""`statwire evaluate inflection`."""

from statwire.variation.spanish.evaluation import measure, nearest_suffix, predict, split
from statwire.variation.spanish.tables import Example


def example(lemma, form, tag="V;IND;PRS;1;SG"):
    return Example(lemma, tag, form, lemma.removesuffix("se"))


def test_a_verb_and_its_reflexive_fall_in_one_fold():
    examples = [example(lemma, "x") for lemma in ("sentar", "ser", "sentarse", "ir", "irse", "dar")]
    folds = split(examples, 4)
    assert sorted(len({each.verb for each in fold}) for fold in folds) == [1, 1, 1, 1]
    assert sorted(each for fold in folds for each in fold) == sorted(examples)


def test_a_held_out_verb_is_in_neither_the_files_nor_the_bundled_models():
    shown = []

    def learner(tables):
        shown.append(set(tables))
        return nearest_suffix(tables)

    caber, zorbar = example("caber", "quepo"), example("zorbar", "zuerbo")
    answers = predict(learner, [caber, zorbar], [[caber], [zorbar]])
    assert [tables & {"caber", "zorbar"} for tables in shown] == [{"zorbar"}, {"caber"}]
    assert answers[caber] != "quepo"


def test_the_baseline_copies_the_nearest_suffix():
    inflect = nearest_suffix({"contar": {"x": "cuento"}, "cantar": {"x": "canto"}})
    assert [inflect(verb, "x") for verb in ("montar", "plantar")] == ["muento", "planto"]


def test_irregular_verbs_and_imperatives_are_counted_apart():
    said = {
        example("sacar", "saque", "V;POS;IMP;3;SG"): "saque",
        example("hablar", "hablo"): "hablo",
        example("pensar", "pienso"): "penso",
    }
    found = {name: (s.part, s.whole) for name, s in measure({"x": said})["x"].items()}
    assert found["Forms"] == (2, 3)
    assert found["Forms of irregular verbs"] == (0, 1)
    assert found["Imperatives"] == (1, 1)


def test_the_command_prints_every_system(run, tmp_path):
    path = tmp_path / "test.tsv"
    path.write_text("montar\tV;IND;PRS;3;PL\tmontan\nsoltar\tV;IND;PRS;3;PL\tsueltan\n")
    lines = run("evaluate", "inflection", "--test", path).stdout.splitlines()
    assert lines[0] == "test.tsv: 2 verbs"
    assert "Nearest suffix" in lines[2]
    assert lines[4].endswith("| 100.00% (2 of 2) |")
    assert "10 folds need as many verbs" in run("evaluate", "inflection", path).stderr
