from email.message import EmailMessage

import pytest

from spacy_amrsum import AmrsumError

TEXT = "The café closed. " + "Mayor Maria Kell declared an emergency in the town. " * 2 + "It cost €5."


def message(text=TEXT, subject="Flood at the café", date="Mon, 02 Mar 2026 10:00:00 -0500", **options):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "kell@example.org", subject
    mail.set_content(text, **options)
    return mail, f"Date: {date}\n".encode()


def raw(*arguments, **options):
    mail, date = message(*arguments, **options)
    return date + mail.as_bytes()


@pytest.mark.parametrize("name", ["a.eml", "message"])
@pytest.mark.parametrize("charset", ["utf-8", "windows-1252"])
@pytest.mark.parametrize("transfer", ["8bit", "base64", "quoted-printable"])
def test_a_message(read, name, charset, transfer):
    (source,) = read(name, raw(charset=charset, cte=transfer).replace(b"\n", b"\r\n"))
    del source["id"]
    assert source == {"text": TEXT, "title": "Flood at the café", "date": "2026-03-02T10:00:00-05:00"}


def test_a_mailbox(read, save):
    bodies = raw("It rose.\n>From here it fell.\n\nFrom May it rose.", date="soon"), raw(cte="8bit")
    box = "".join(f"From kell@example.org Mon Mar  2 10:00:00 2026\n{body.decode()}\n" for body in bodies)
    first, second = read("a.mbox", save(box))
    assert (first["text"], "date" in first, second["text"]) == (
        "It rose.\nFrom here it fell.\n\nFrom May it rose.",
        False,
        TEXT,
    )


@pytest.mark.parametrize(
    ("text", "subtype"),
    [
        ("It is 11.\n\nOn Monday, Tull wrote:\n> It is 4.\n\n-- \nKell, mayor.", "plain"),
        ("It is 11.\n\n-----Original Message-----\nIt is 4.", "plain"),
        ("<p>It is 11.</p><div class='gmail_quote'>It is 4.</div>", "html"),
    ],
)
def test_a_reply_loses_what_it_quotes_and_a_forward_keeps_it(read, text, subtype):
    assert read("a.eml", raw(text, "Re: Toll", subtype=subtype))[0]["text"] == "It is 11."
    assert "It is 4." in read("a.eml", raw(text, "Fwd: Toll", subtype=subtype))[0]["text"]


def test_flowed_lines_and_attachments(read_all):
    mail, _ = message("No evidence that \nKell lied.", params={"format": "flowed"})
    mail.add_attachment(b"%PDF-", "application", "pdf", filename="report.pdf")
    (source,), (note,), _ = read_all("a.eml", mail.as_bytes())
    assert source["text"] == "No evidence that Kell lied." and note.endswith("not read: report.pdf")


def test_text_that_is_no_mail(read):
    with pytest.raises(AmrsumError, match=r"a.eml is not e-mail"):
        read("a.eml", "The levee broke.")
