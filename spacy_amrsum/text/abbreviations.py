"""Abbreviations whose full stop does not, by itself, end a sentence."""

TITLES = frozenset(
    """Adm Amb Atty Brig Capt Cmdr Col Cpl Det Dr Fr Ft Gen Gov Hon Insp Lt Maj Messrs Mme Mr Mrs Ms
    Msgr Mt Pfc Pres Prof Pvt Rep Reps Rev Sen Sens Sgt Spc St Ste Supt v vs
    TP Tp TS ThS PGS GS BS KS LS TX""".split()
)
"""These stand before a name, so a capital after them starts nothing."""

ABBREVIATIONS = TITLES | frozenset(
    """Ave Blvd Rd Hwy Jr Sr Bros Co Corp Cos Inc Ltd Assn Dept Univ Jan Feb Aug Sept Sep Oct Nov Dec
    Ala Ariz Calif Colo Conn Fla Ga Ill Ind Kan Ky Md Mich Minn Mo Mont Neb Nev Okla Ore Pa Tenn Tex
    Va Vt Wis Wyo al approx etc Fig Vol""".split()
)
