"""Fonts that draw other signs than their letters: in Symbol, "m" is "μ", so 5 μg would be read as 5 mg."""

_PRIVATE_BLOCK = 0xF000
"""Windows stores these fonts' signs at this offset, among Unicode's private characters."""


def in_font(text: str, font: str) -> str:
    """The signs that the font draws for this text. Any ordinary font leaves it as it is."""
    from mammoth.docx.dingbats import dingbats

    return "".join(
        chr(dingbats.get((font, code - _PRIVATE_BLOCK * is_private(chr(code))), code)) for code in map(ord, text)
    )


def is_private(character: str) -> bool:
    return 0 <= ord(character) - _PRIVATE_BLOCK < 256


SYMBOL_FONTS = "Symbol", "Webdings", "Wingdings 2", "Wingdings 3", "Wingdings"
