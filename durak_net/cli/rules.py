"""`durak rules`: the guide, on the screen, in line mode or as Markdown."""

from argparse import ArgumentParser, Namespace

from durak_net.cli import flags
from durak_net.errors import Problem
from durak_net.i18n import _
from durak_net.text import quote


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("topic", nargs="?", metavar="TOPIC", help=_("go to one topic, such as transfer or tips"))
    add("--markdown", action="store_true", help=_("print the whole guide as Markdown"))
    flags.add_look_flags(parser)


def run(args: Namespace) -> int:
    from durak_net.cli.screen import complain, full_screen, settings_for

    settings, complaint = settings_for(args)
    complain(complaint)
    topic = None if args.topic is None else _topic(args.topic)
    if args.markdown:
        return _print_markdown(settings.ascii)
    if full_screen(args):
        from durak_net.tui import main, opener

        return main.run(opener.guide(topic=topic), settings)
    from durak_net.plain import guide

    guide.show(None, settings, topic)
    return 0


def _topic(text: str) -> str:
    from durak_net.coach.guide.rules import guide

    topics = [section.key for section in guide()]
    if (topic := text.strip().lower()) in topics:
        return topic
    complaint = _("'{text}' is not a topic. Choose from: {topics}.")
    raise Problem(complaint.format(text=quote(text), topics=", ".join(topics)))


def _print_markdown(ascii_only: bool) -> int:
    from durak_net.coach.guide.markdown import markdown
    from durak_net.plain.console import say
    from durak_net.tui.kit.theme import Theme
    from durak_net.tui.learn.guide import picture

    theme = Theme("no-colour", ascii_only=ascii_only)
    say(markdown(lambda example: str(picture(example, 80, theme)), ascii_only))
    return 0
