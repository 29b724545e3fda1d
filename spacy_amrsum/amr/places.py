"""Names that AMR writes in another form than the text does: nationalities, faiths and states."""

_TABLE = """
Afghanistan afghan|Africa african|Albania albanian|Algeria algerian|America american|Angola angolan
Antarctica antarctic|Argentina argentine argentinian|Armenia armenian|Asia asian|Australia australian
Austria austrian|Azerbaijan azerbaijani azeri|Bahrain bahraini|Bangladesh bangladeshi
Belarus belarusian|Belgium belgian|Bolivia bolivian|Bosnia bosnian|Brazil brazilian
Britain british briton|Bulgaria bulgarian|Burma burmese|Burundi burundian|California californian
Cambodia cambodian|Cameroon cameroonian|Canada canadian|Catalonia catalan|Chad chadian
Chechnya chechen|Chile chilean|China chinese sino|Colombia colombian|Congo congolese
Croatia croatian croat|Cuba cuban|Cyprus cypriot|Denmark danish dane|Ecuador ecuadorian ecuadorean
Egypt egyptian|El_Salvador salvadoran|England english|Eritrea eritrean|Estonia estonian
Ethiopia ethiopian|Europe european|Fiji fijian|Finland finnish finn|France french frenchman
Georgia georgian|Germany german|Ghana ghanaian|Greece greek|Guatemala guatemalan|Guinea guinean
Haiti haitian|Hawaii hawaiian|Honduras honduran|Hungary hungarian|Iceland icelandic|India indian
Indonesia indonesian|Iran iranian|Iraq iraqi|Ireland irish|Israel israeli|Italy italian
Ivory_Coast ivorian|Jamaica jamaican|Japan japanese|Jordan jordanian|Kashmir kashmiri
Kazakhstan kazakh|Kenya kenyan|Korea korean|Kosovo kosovar|Kuwait kuwaiti|Kyrgyzstan kyrgyz
Laos laotian|Latvia latvian|Lebanon lebanese|Liberia liberian|Libya libyan|Lithuania lithuanian
Macedonia macedonian|Malaysia malaysian|Mali malian|Malta maltese|Mexico mexican|Moldova moldovan
Mongolia mongolian|Montenegro montenegrin|Morocco moroccan|Mozambique mozambican|Namibia namibian
Nepal nepalese nepali|Netherlands dutch|Nicaragua nicaraguan|Nigeria nigerian|Norway norwegian
Oman omani|Pakistan pakistani|Palestine palestinian|Panama panamanian|Paraguay paraguayan
Peru peruvian|Philippines philippine filipino|Poland polish|Portugal portuguese|Qatar qatari
Romania romanian|Russia russian|Rwanda rwandan|Saudi_Arabia saudi|Scotland scottish scot
Senegal senegalese|Serbia serbian serb|Siberia siberian|Singapore singaporean|Slovakia slovak
Slovenia slovenian slovene|Somalia somali|Soviet_Union soviet|Spain spanish spaniard|Sudan sudanese
Sweden swedish swede|Switzerland swiss|Syria syrian|Taiwan taiwanese|Tajikistan tajik
Tanzania tanzanian|Texas texan|Thailand thai|Tibet tibetan|Timor timorese|Tunisia tunisian
Turkey turkish turk|Uganda ugandan|Ukraine ukrainian|Uruguay uruguayan|Uzbekistan uzbek
Venezuela venezuelan|Vietnam vietnamese|Wales welsh|Yemen yemeni|Yugoslavia yugoslav|Zambia zambian
Zimbabwe zimbabwean|Lanka lankan|Rica rican|Arabia arabian|Zealand zealander|Mars martian
Islam islamic|Christianity christian|Judaism jewish jew|Buddhism buddhist|Hinduism hindu
Catholicism catholic|Kurd kurdish|West western|Congress congressional|Muslim muslim|Arab arab
Democratic_Party democratic democrat|Republican_Party republican|Communist_Party communist
Alabama ala.|Arizona ariz.|California calif.|Colorado colo.|Connecticut conn.|Florida fla.
Georgia ga.|Illinois ill.|Indiana ind.|Kansas kan.|Kentucky ky.|Louisiana la.|Maryland md.
Massachusetts mass.|Michigan mich.|Minnesota minn.|Mississippi miss.|Missouri mo.|Montana mont.
Nebraska neb.|Nevada nev.|Oklahoma okla.|Oregon ore.|Pennsylvania pa.|Tennessee tenn.|Virginia va.
Vermont vt.|Washington wash.|Wisconsin wis.|Wyoming wyo.
"""

LOOKED_UP = {
    form + plural: name.replace("_", " ")
    for name, *forms in (entry.split() for entry in _TABLE.strip().replace("\n", "|").split("|"))
    for form in forms
    for plural in ("", "s")
}
"""From the last word of a name, lower-cased, to what AMR writes for it: "South Korean", "South Korea"."""


def look_up(name: str) -> str:
    before, space, last = name.rpartition(" ")
    return before + space + LOOKED_UP.get(last.lower(), last)
