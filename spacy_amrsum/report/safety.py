"""What keeps users' text from becoming more than text in a page: no scripts, no requests, and only web links."""

import re
from html import escape

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; form-action 'none'"
_WEB_ADDRESS = re.compile(r"https?://[^\s\x00-\x1f]+", re.IGNORECASE)

HEAD = f"""<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}"><meta name="referrer" content="no-referrer">"""


def is_web_address(url: str) -> bool:
    return _WEB_ADDRESS.fullmatch(url) is not None


def web_link(html: str, url: str) -> str:
    """Just `html`, if the address is of any other kind, such as `javascript:`."""
    if not is_web_address(url):
        return html
    return f'<a href="{escape(url)}" target="_blank" rel="noopener noreferrer">{html}</a>'


def in_frame(page: str, title: str) -> str:
    """For a notebook, whose styles and radio buttons the page must not share."""
    # Without a base of its own, a link to a place in the page would load the notebook into the frame.
    inner = escape(page.replace(HEAD, HEAD + '<base href="about:srcdoc">', 1))
    allowed = "allow-popups allow-popups-to-escape-sandbox"
    size = "width:100%;height:640px;border:0"
    return f'<iframe title="{escape(title)}" sandbox="{allowed}" style="{size}" srcdoc="{inner}"></iframe>'
