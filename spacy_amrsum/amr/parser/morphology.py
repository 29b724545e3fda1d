"""The stems that an English word may have."""

import re

_IRREGULAR = """
arise arose arisen|bear bore born borne|beat beaten|become became|begin began begun|bend bent
bind bound|bite bit bitten|bleed bled|blow blew blown|break broke broken|breed bred|bring brought
build built|burn burnt|buy bought|catch caught|choose chose chosen|cling clung|come came|creep crept
deal dealt|die dying dead death|dig dug|do did done|draw drew drawn|dream dreamt|drink drank drunk
drive drove driven|eat ate eaten|fall fell fallen|feed fed|feel felt|fight fought|find found|flee fled
fly flew flown flight|forbid forbade forbidden|forget forgot forgotten|forgive forgave forgiven
freeze froze frozen|get got gotten|give gave given|go went gone|grow grew grown|hang hung
have has had 've|hear heard|hide hid hidden|hold held|keep kept|know knew known|lay laid|lead led
leave left|lend lent|lie lay lain lying|light lit|live life lives alive|lose lost loss|make made
mean meant|meet met|mislead misled|overcome overcame|oversee oversaw overseen|pay paid
overthrow overthrew overthrown|rebuild rebuilt|ride rode ridden|ring rang rung|rise rose risen|run ran
say said|see saw seen|seek sought|sell sold sale sales|send sent|shake shook shaken|shine shone
shoot shot|show shown|shrink shrank shrunk|sing sang sung|sink sank sunk|sit sat|slay slain
sleep slept|slide slid|speak spoke spoken speech|speed sped|spend spent|spin spun|spring sprang
stand stood|steal stole stolen|stick stuck|strike struck stricken|swear swore sworn|sweep swept
swim swam|swing swung|take took taken|teach taught|tear tore torn|tell told|think thought
throw threw thrown|undergo underwent undergone|understand understood|undertake undertook undertaken
uphold upheld|wake woke|wear wore worn|weep wept|win won|withdraw withdrew withdrawn|withhold withheld
write wrote written|man men|woman women|child children|person people|foot feet|tooth teeth|mouse mice
good better best well|bad worse worst|i me my myself mine|you your yourself yours|he him his himself
she her herself hers|it its itself|we us our ourselves|they them their themselves|this these
that those|dollar $|pound £|euro €|ever never|and &|percentage-entity % percent
"""
IRREGULAR: dict[str, list[str]] = {}
for _stem, *_forms in (entry.split() for entry in _IRREGULAR.strip().replace("\n", "|").split("|")):
    for _form in _forms:
        IRREGULAR.setdefault(_form, []).append(_stem)


def _endings(table: str) -> dict[str, list[str]]:
    rules = (rule.split(">") for rule in table.split())
    return {ending: replacements.split(",") for ending, replacements in rules}


_INFLECTIONS = _endings("s> ses>s xes>x zes>z ches>ch shes>sh oes>o ies>y ves>f,fe men>man ed>,e ied>y ing>,e")
_DERIVATIONS = _endings(
    "er>,e ers>,e or>,e ors>,e est>,e ier>y iest>y ly>,le ily>y ally> edly>,e ingly>,e ness> iness>y "
    "ment> ments> ion>,e ions>,e ation>,e ations>,e al>,e ial>y,e ical>y,ics ic>,y ive>,e ity>,e "
    "able>,e ance>,e ence>,e ant>,e ent>,e ful> ous>,e ist>,ism ists>,ism ism> y>,e ee>,e ees>,e ish> "
    "ure>,e ary>,e"
)
_NEGATIVE_AFFIX = re.compile(r"(?:un|in|im|il|ir|non|dis)(.{4,})|(.{3,})less(?:ly|ness)?")
NEGATIONS = frozenset("not n't nt no never without neither nor none nothing nobody nowhere non cannot unless".split())


def _rewrite(word: str, rules: dict[str, list[str]]) -> list[str]:
    stems = []
    for cut in range(max(2, len(word) - 6), len(word)):
        if (replacements := rules.get(word[cut:])) is not None:
            stems += [word[:cut] + replacement for replacement in replacements]
            if word[cut - 1] == word[cut - 2] and word[cut] != "s":  # "stopped", but not "bills"
                stems.append(word[: cut - 1])
    return stems


def lemmas(word: str) -> list[str]:
    return IRREGULAR.get(word, []) + _rewrite(word, _INFLECTIONS)


def roots(word: str) -> list[str]:
    return _rewrite(word, _DERIVATIONS)


def without_negation(word: str) -> str | None:
    """The word without its negative affix, if it seems to have one."""
    match = _NEGATIVE_AFFIX.fullmatch(word)
    return match and (match[1] or match[2])
