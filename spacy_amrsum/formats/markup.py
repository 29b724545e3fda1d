"""Markdown and saved web pages."""

import re
import warnings
from functools import cache
from typing import TYPE_CHECKING

from lxml import etree

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.extras import needs_extra
from spacy_amrsum.formats.exports import articles_in
from spacy_amrsum.formats.printed_dates import split_date
from spacy_amrsum.formats.prose import paragraphs_of, parse_html, tidy
from spacy_amrsum.formats.reading import MAX_NESTING, Reading, Record, article

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_FRONT_MATTER_KEYS = "title", "date", "url", "author"
_LONGEST_BYLINE = 12
"""Words, besides its date."""
_FIRST_KEY = re.compile(r"\s*[\w-]+:")


def read_markdown(file: Reading) -> list[Record]:
    markdown, details = _markdown(), {}
    tokens = markdown.parse(file.text)
    if tokens and tokens[0].type == "front_matter":
        if (front := _front_matter(tokens[0].content, file)) is None:
            tokens = markdown.parse("\n" + file.text)  # It is prose between two rules.
        details = front or {}
    # markdown-it skips what is deeper than its limit, and may skip the rest of the file with it.
    if any(token.level >= MAX_NESTING - 1 for token in tokens):
        raise AmrsumError(f"{file.name} nests its lists or quotations too deeply: MAX_NESTING is {MAX_NESTING}")
    tokens = [token for token in tokens if token.type not in ("fence", "code_block")]
    for token in tokens:
        token.children = token.children and [part for part in token.children if part.type != "footnote_ref"]
    tree = tidy(parse_html(markdown.renderer.render(tokens, markdown.options, {}), file.name))
    details.setdefault("title", next((" ".join(paragraphs_of(own)) for own in tree.iter("h1")), ""))
    for notes in tree.xpath("//section[@class='footnotes']"):
        notes.drop_tree()
    return article("\n\n".join(paragraphs_of(tree)), **details)


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.footnote import footnote_plugin
    from mdit_py_plugins.front_matter import front_matter_plugin
    from mdit_py_plugins.superscript import superscript_plugin

    markdown = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING}).enable(["table", "strikethrough"])
    return markdown.use(front_matter_plugin).use(footnote_plugin, always_match_refs=True).use(superscript_plugin)


def _front_matter(text: str, file: Reading) -> dict[str, str] | None:
    """None if it is no front matter."""
    import yaml

    try:
        fields = yaml.load(text, yaml.BaseLoader)  # which makes only strings, so a date stays as it was written
    except (yaml.YAMLError, RecursionError):
        if not _FIRST_KEY.match(text):
            return None
        file.notes.append(f"{file.name}: its front matter is not YAML, and was not read: quote values that have a ':'")
        return {}
    if not isinstance(fields, dict):
        return None
    return {
        key.lower(): own for key, own in fields.items() if key.lower() in _FRONT_MATTER_KEYS and isinstance(own, str)
    }


def read_web_page(file: Reading) -> list[Record]:
    # It imports network code that we never call, and which warns of missing proxy support.
    with needs_extra("files"), warnings.catch_warnings(action="ignore"):
        from trafilatura import bare_extraction, extract_metadata

    tree = parse_html(file.markup, file.name)
    # A time that a sentence mentions is not the page's date.
    for time in tree.xpath("//p//time[not(@pubdate or @itemprop)]"):
        prose = next(time.iterancestors("p")).text_content().replace(time.text_content(), "")
        if len(prose.split()) > _LONGEST_BYLINE or (len(prose.split()) > 2 and prose.rstrip().endswith(".")):
            time.tag = "span"
            time.attrib.clear()
    # A wider search for a date takes any that the article mentions.
    dates = {"extensive_search": False, "original_date": True, "max_date": "2999-12-31"}
    details = extract_metadata(tree, date_config=dates)
    tidy(tree)
    if exported := articles_in("\n\n".join(paragraphs_of(tree))):
        return exported
    # The extractor drops elements by their class, which inside a paragraph would take words out of a sentence.
    for paragraph in tree.iter("p"):
        if paragraph.xpath("text()[normalize-space()]"):
            etree.strip_tags(paragraph, "span")
            for link in paragraph.iter("a"):
                link.attrib.clear()
    page = bare_extraction(tree, include_comments=False)
    if page is None or isinstance(page, dict) or not page.text:
        raise AmrsumError(f"{file.name} holds no article: if the page needs scripts, save it once it has loaded")
    for element in page.body.iter("head", "item", "quote", "lb", "list", "row"):  # trafilatura's names for blocks
        element.tag = "div"
    paragraphs, printed = split_date(paragraphs_of(page.body))
    return article("\n\n".join(paragraphs), title=details.title, date=details.date or printed, url=details.url)
