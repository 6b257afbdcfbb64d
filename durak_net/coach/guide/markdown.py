"""The guide as a Markdown page. docs/rules.md is made with this."""

from collections.abc import Callable, Iterator
from textwrap import fill

from durak_net.coach.guide.rules import Entry, Example, Paragraph, guide
from durak_net.i18n import _

_WIDTH = 100


def markdown(picture: Callable[[Example], str], ascii_only: bool = False) -> str:
    return "\n\n".join(_blocks(picture, ascii_only))


def _blocks(picture: Callable[[Example], str], ascii_only: bool) -> Iterator[str]:
    yield "<!-- Generated: durak rules --lang en --markdown > docs/rules.md -->"
    yield "# " + _("How to play Durak")
    for section in guide(ascii_only=ascii_only):
        yield f"## {section.title}"
        for block in section.blocks:
            match block:
                case Paragraph(text):
                    yield fill(text, _WIDTH, break_on_hyphens=False)
                case Entry(heading, text):
                    yield f"**{heading}**\\\n" + fill(text, _WIDTH, break_on_hyphens=False)
                case Example():
                    yield f"```text\n{picture(block).rstrip()}\n```"
                    yield block.caption
