"""The closed classes of English words that the rules for edits and clarity rest on."""

from spacy_amrsum.amr.parser.morphology import NEGATIONS, lemmas
from spacy_amrsum.text import dates


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def is_form_of(lower: str, stems: frozenset[str]) -> bool:
    return lower in stems or not stems.isdisjoint(lemmas(lower))


SAYING = _words("""say tell report announce add state confirm note explain write acknowledge disclose reveal show find
    indicate claim insist argue allege testify conclude believe admit estimate warn""")
"""Whoever said that X happened on Monday also said that X happened."""

DENYING = _words("deny dispute doubt refute")
ATTRIBUTING = (
    SAYING - {"show", "find", "add"}
    | DENYING
    | _words(
        """according accuse allege argue assert believe charge cite claim contend estimate
    expect fear forecast insist maintain predict quote suggest suspect think warn"""
    )
)
HEDGES = _words(
    """allegedly apparently arguably likely maybe perhaps possibly presumably probably purportedly
    reportedly seemingly supposedly unconfirmed unverified false falsely wrongly mistakenly hoax"""
)
CONDITIONS = _words(
    """if unless provided providing assuming barring pending except excepting excluding depending until
    whether but although though however albeit only otherwise instead rather subject"""
)
LIMITS = NEGATIONS | _words(
    """only just first last second third most least every each all any ever few fewer hardly barely
    rarely seldom if whether than too enough record again still yet no longer alone solely
    initially originally"""
)
"""In a clause with one of these, a place or time may be what makes the claim true."""

REVERSING = _words(
    """abandon abolish avoid ban bar block cancel cease close cut decline delay deny end fail forbid
    forget halt ignore lack limit lose miss oppose outlaw postpone prevent prohibit quit refuse reject
    restrict rule shut stop suspend withdraw withhold allow permit require legalize approve begin start
    resume continue remain"""
)
"""Under these, dropping a modifier widens the claim: to ban smoking in bars is not to ban smoking."""

NEEDS_A_PLACE = _words(
    """appear base be bear belong build catch come concentrate end fall find focus go happen hold
    involve keep land lay leave lie live locate occur place put raise remain reside result see set sit
    situate die reach spend stand stay take throw turn bring get make give have"""
)
SEEKING = _words("seek want need demand request propose offer promise order call ask plan look search urge draft")
"""What these take as an object need not exist, so it has only the qualities that it is given."""
NEEDS_CONTENT = _words(
    "bill law plan proposal measure report study statement letter rule decision claim idea theory way system program"
)
FINITE_TAGS = _words("VBD VBZ VBP MD")
WEEKDAYS = dates.WEEKDAYS
MOVING_DAYS = _words("yesterday today tomorrow tonight")
MOVING_WEEKS = frozenset((when, span) for when in ("last", "this", "next") for span in ("week", "weekend", "night"))
DAY_PARTS = _words("on early late earlier later last this morning afternoon evening night")

CONNECTIVES = _words(
    """but and meanwhile however also still yet so moreover furthermore nevertheless nonetheless
    besides separately additionally indeed thus therefore similarly likewise anyway plus"""
)
CONNECTIVE_PHRASES = (
    ("in", "addition"),
    ("in", "fact"),
    ("of", "course"),
    ("in", "the", "meantime"),
    ("even", "so"),
    ("at", "the", "same", "time"),
    ("on", "the", "other", "hand"),
    ("for", "example"),
    ("for", "instance"),
    ("as", "a", "result"),
    ("in", "turn"),
    ("by", "contrast"),
    ("in", "contrast"),
    ("what", "'s", "more"),
)
POINTING_BACK = _words(
    """this that these those such both neither either another other others instead then later earlier
    otherwise elsewhere there here afterward afterwards or nor"""
)
COMPARING = _words("another separate similar same latter here too likewise")
"""These lean on something said before, wherever in a sentence they stand."""
SINGULAR_PRONOUNS = _words("he him his she her hers")
PLURAL_PRONOUNS = _words("they them their theirs")
SPEAKER_PRONOUNS = _words("i me my we us our you your")
WELL_KNOWN = _words("BBC CIA EU FBI FDA NATO NBA NFL UK UN US USA")
SELF_EXPLAINING = _words(
    """government police army military navy public world earth sun moon weather economy internet
    nation press media toll number majority future past law u.s. federal"""
)
ONE_IN_EACH_ARTICLE = _words(
    """study studies report survey poll researchers scientists team findings results statement official
    officials spokesman group project plan program man woman men women patients area city town"""
)
"""Another source's study, or man, is likely to be another one."""
VAGUE_NOUNS = _words(
    """device project plan program proposal measure deal agreement incident meeting conference company group study
    report letter video photo statement decision move idea product drug lawsuit comments remarks allegations"""
)
"""Wherever it stands, "the device" needs a device to have come up."""
KINDS_OF_THING = (
    _words("storm hurricane typhoon cyclone tornado"),
    _words("quake earthquake temblor tremor"),
    _words("blast explosion bomb bombing attack explode"),
    _words("fire blaze wildfire"),
    _words("crash accident collision wreck"),
    _words("plane jet aircraft airliner flight"),
    _words("ship vessel boat tanker ferry submarine"),
    _words("shooting attack massacre killing shoot"),
    _words("agreement deal accord pact treaty agree"),
    _words("study research report finding"),
    _words("bill law legislation measure"),
    _words("company firm inc. corp. co."),
    _words("meeting summit conference talk meet"),
    _words("disease virus illness outbreak"),
    _words("suit lawsuit sue case trial"),
    _words("decision ruling rule decide"),
    _words("death die kill killing murder slaying"),
)
"""Nouns that may introduce one another: after "a hurricane", "the storm" is clear."""
