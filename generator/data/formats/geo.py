"""Geo codes for the places that a file names."""

import logging
import re
from collections.abc import Collection, Mapping
from functools import cache, lru_cache

from statwire.generator.data.formats.languages import LANGUAGES, fold
from statwire.generator.model.places import COUNTRIES, FROM_ISO, PlaceKind, kind_of

_CODE = re.compile(r"[A-Z][A-Z0-9_-]+")
_LONGEST_LABEL = 300
# The CLDR names these, but they are no countries, or Eurostat counts them as NUTS regions.
_NOT_COUNTRIES = frozenset("AX EA EU EZ GF GP IC MQ QO RE UN XA XB YT ZZ".split())  # noqa: SIM905
# Spellings that the CLDR lacks, as patterns of folded labels.
_SPELLINGS = {
    "DE": r"(germany|deutschland|allemagne) (until|bis|jusqu en) 1990 .*",
    "DE_TOT": r"germany including former gdr|deutschland einschliesslich ehemalige ddr"
    r"|allemagne (incluant|y compris) l ancienne rda",
    "FX": r"metropolitan france|france metropolitaine?|france metropolitan"
    r"|frankreich (mutterland|metropolitanes)",
    "XK": r"kosovo( .*1244.*)?",
    "CZ": r"czech rep(ublic)?|tschechische republik|republique tcheque|republica t?checa"
    r"|tsekin tasavalta",
    "SK": r"slovak republic",
    "TR": r"turkey|turkiye",
    "MK": r"(the )?former yugoslav republic of macedonia( the)?|republic of north macedonia"
    r"|(die )?ehemalige jugoslawische republik mazedonien( die)?"
    r"|(l )?ancienne republique yougoslave de macedoine( l)?",
    "MD": r"moldau|republic of moldova",
    "NL": r"the netherlands|hollanti",
    "UK": r"iso britannia|britannia",
    "US": r"usa|united states of america",
    "BA": r"bosnia herzegovina",
    "KR": r"korea rep|republic of korea",
    "RU": r"russian federation",
    "CN": r"china (including|einschliesslich) hong ?kong",
    "CN_X_HK": r"china except hong kong|chine hors hong kong|china ohne hongkong",
    "HK": r"hong ?kong",
    "EFTA": r"european free trade association|europaische freihandelsassoziation"
    r"|association europeenne de libre echange( aele)?",
}
_COUNT = r"(?:countries|lander|pays|maata|paises)"
_DATES = r"(?: (?:from|ab|a partir de))?((?: [0-9]{4}){0,2})"
_BLOCS = {
    "EU": "european (?:union|community)|europaische (?:union|gemeinschaft)"
    "|(?:union|communaute) europeenne|euroopan unioni|union europea|uniao europeia|eu|ue",
    "EA": "euro ?area|euro ?zone|euroraum|zone euro|euroalue|zona (?:del |do )?euro"
    "|area do euro|ea",
}
_CHANGING = r"(?: (?:eu6|ue6|ea11|ze11)(?: (?:eu|ue|ea|ze)?[0-9]+)*| changing composition)?"
# Before 2020 Eurostat told its three EUs apart in words.
_EU_IN_WORDS = {
    "EU28": "current composition|derzeitige zusammensetzung|composition actuelle",
    "EU27_2007": "before the accession of croatia|vor dem beitritt kroatiens"
    "|avant l adhesion de la croatie",
    "EU27_2020": "without (the )?united kingdom|ohne vereinigtes konigreich|sans le royaume uni",
}
_KYOTO = re.compile(r"(.+) (?:and iceland|und island|et l islande) .*kyoto.*")
_EEA = (
    "(?:european economic area|europaischer wirtschaftsraum|espace economique europeen)"
    "(?: ewr| eee)?"
)
_EEA_MEMBERS = {
    "EEA": "( eea18( (eea)?[0-9]+)*)?",
    "EEA30_2020": " (eu|ue)27 (from|ab|a partir de) 2020 (and|und|et) is li no",
    "EEA30_2007": " (eu|ue)27 2007 2013 (and|und|et) is li no",
    "EEA31": " (eu|ue)28( 2013 2020)? (and|und|et|plus) is li no",
    "EEA28": " (eu|ue)25( 2004 2006)? (and|und|et|plus) is li no",
    "EEA18": " (eu|ue)15( 1995 2004)? (and|und|et|plus) is li no",
}


def geo_codes(
    name: str, places: Collection[str], from_eurostat: bool, last_year: int
) -> Mapping[str, str]:
    """The code of each place, or its label if that is no place we know."""
    codes = {}
    uses_iso = not any(
        place in COUNTRIES if from_eurostat and len(place) == 2 else _is_nuts(place)
        for place in places
    )
    for place in places:
        # FRA is France among ISO codes, and its overseas departments among Eurostat's.
        is_own_code = not uses_iso and re.fullmatch("[A-Z]{3}", place)
        codes[place] = place if is_own_code else geo_code(place) or place
        # Today's writers mean today's 27. In Eurostat's old files EU27 is the EU of 2007.
        if codes[place] == "EU27" and not from_eurostat and last_year >= 2020:
            codes[place] = "EU27_2020"
    first: dict[str, str] = {}
    for place, code in codes.items():
        if first.setdefault(code, place).casefold() != place.casefold():
            logging.getLogger("statwire").warning(
                "%s: read both %r and %r as %s.", name, first[code], place, code
            )
    return codes


@lru_cache(maxsize=8192)
def geo_code(place: str) -> str | None:
    """The code that a label or a code stands for, if we know it."""
    if len(place) > _LONGEST_LABEL:
        return None
    upper = place.upper()
    if upper in COUNTRIES or upper in FROM_ISO:
        return FROM_ISO.get(upper, upper)
    if len(place) == 3 and (alpha_2 := _from_alpha_3(place)):
        return alpha_2
    if _CODE.fullmatch(place) and (len(place) == 2 or re.search("[0-9]_?|_", place)):
        return None if "-" not in place and not re.fullmatch("UE[0-9]+", place) else _bloc(place)
    folded = fold(place)
    for code, pattern in _SPELLINGS.items():
        if re.fullmatch(pattern, folded):
            return code
    if aggregate := _bloc(place):
        return aggregate
    return next(filter(None, (_countries(language).get(folded) for language in LANGUAGES)), None)


def is_place(place: str) -> bool:
    return kind_of(place) is not PlaceKind.OTHER or place == "NA" or geo_code(place) is not None


def _is_nuts(place: str) -> bool:
    return kind_of(place) is PlaceKind.REGION and not geo_code(place)


def _bloc(place: str) -> str | None:
    folded = fold(place)
    if (with_iceland := _KYOTO.fullmatch(folded)) and (union := _bloc(with_iceland[1])):
        return f"{union}_IS_K"
    for bloc, names in _BLOCS.items():
        if re.fullmatch(f"(?:{names}){_CHANGING}", folded):
            return bloc
        if fixed := re.fullmatch(f"(?:{names}) ?([0-9]{{1,2}})(?: {_COUNT})?{_DATES}", folded):
            code, years = bloc + fixed[1], fixed[2].split()
            if code == "EU27" and years:
                return "EU27_2007" if years[0] == "2007" else "EU27_2020"
            return code
    for code, words in _EU_IN_WORDS.items():
        if re.fullmatch(f"(?:{_BLOCS['EU']}) (?:{words})", folded):
            return code
    for code, members in _EEA_MEMBERS.items():
        if re.fullmatch(_EEA + members, folded):
            return code
    return None


def _from_alpha_3(place: str) -> str | None:
    if not place.isupper() or not place.isalpha():
        return None
    from babel.core import get_global

    codes = get_global("territory_aliases").get(place, ())
    return FROM_ISO.get(codes[0], codes[0]) if len(codes) == 1 else None


@cache
def _countries(language: str) -> dict[str, str]:
    from babel import Locale

    return {
        fold(name): FROM_ISO.get(code, code)
        for code, name in Locale(language).territories.items()
        # Granada is Grenada in Spanish, but in a European table it is the province.
        if code.isalpha() and code not in _NOT_COUNTRIES and name != "Granada"
    }
