"""Makes click options of the declarations in the model, and sorts them into sections of help."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import Field, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ecreport.model.errors import InputError
from ecreport.model.option import Option, choices_of, flag_of
from ecreport.model.settings import SECTIONS, options_of

if TYPE_CHECKING:
    from ecreport.api.request import Request

Command = Callable[..., None]

_WIDEST_CHOICES = 14


class _NamedPath(click.Path):
    """A path that may not be empty: an unset shell variable would mean the working folder."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if value == "":
            self.fail("the path is empty.", param, ctx)
        return Path(value)


PATH = _NamedPath()


def single_option(*names: str, default: Any = None, **details: Any) -> Callable[[Command], Command]:
    """An option that takes one value. Given two, click by itself would drop the first."""

    def only_value(ctx: click.Context, parameter: click.Parameter, values: Sequence[Any]) -> Any:
        first, *others = dict.fromkeys(values or [default])
        if not others:
            return first
        if parameter.secondary_opts:
            given = f"{parameter.opts[0]} and {parameter.secondary_opts[0]} are both given"
        else:
            given = f"{parameter.opts[-1]} is given both '{first}' and '{others[0]}'"
        raise InputError(f"{given}. It takes one value, so keep one of them.")

    return click.option(*names, multiple=True, callback=only_value, **details)


output_option = single_option(
    "-o", "--output", type=PATH, metavar="DIR", help="The folder to write.  [default: report]"
)
config_option = single_option(
    "--config",
    type=click.Path(readable=False),
    metavar="FILE",
    help="The settings file, or '' for none.  [default: ecreport.toml, if there is one]",
)
inputs_argument = click.argument("inputs", nargs=-1, type=PATH, metavar="INPUT…")


class SectionedCommand(click.Command):
    """Lists its own options first, and then those of each stage under a heading."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        titles = {name: title for title, stages in SECTIONS.items() for name in options_of(*stages)}
        sections: dict[str, list[tuple[str, str]]] = {"Options": []}
        for parameter in self.get_params(ctx):
            if isinstance(parameter, click.Option) and (record := parameter.get_help_record(ctx)):
                # Few need a flag's opposite, which undoes a stored setting; the epilog tells of it.
                row = (record[0].partition(" / ")[0], record[1])
                sections.setdefault(titles.get(parameter.name or "", "Options"), []).append(row)
        for title, rows in sections.items():
            with formatter.section(title):
                formatter.write_dl(rows, col_max=26)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_paragraph()
        formatter.write_text(
            "To undo what the settings file or an archive sets, give an empty value, as in "
            "--title '', or a flag's opposite, such as --figures or --no-simultaneous."
        )


def options_for(*stages: type) -> Callable[[Command], Command]:
    """Give a command the options of these stages. Values stay text until the model checks them."""

    def decorate(command: Command) -> Command:
        for field in reversed([field for stage in stages for field in fields(stage)]):
            option: Option = field.metadata["option"]
            if option.form != "file":
                declare = _flag if option.form == "flag" else _with_value
                command = declare(field, option)(command)
        return command

    return decorate


def _flag(field: Field[Any], option: Option) -> Callable[[Command], Command]:
    flag = flag_of(field.name)
    opposite = flag.replace("--no-", "--") if "--no-" in flag else f"--no-{flag[2:]}"
    return single_option(f"{flag}/{opposite}", field.name, help=option.help)


def _with_value(field: Field[Any], option: Option) -> Callable[[Command], Command]:
    choices, words = choices_of(field.type), option.help
    metavar = option.metavar or "|".join(choices) or "TEXT"
    if not option.metavar and len(metavar) > _WIDEST_CHOICES:
        metavar, words = "NAME", f"{words} One of: {', '.join(choices)}."
    if option.form == "one" and field.default is not None:
        words += f"  [default: {field.default}]"
    if option.form == "one":
        return single_option(flag_of(field.name), field.name, metavar=metavar, help=words)
    return click.option(flag_of(field.name), field.name, multiple=True, metavar=metavar, help=words)


def request_from(
    inputs: tuple[Path, ...],
    options: Mapping[str, Any],
    config: str | None,
    output: Path | None = None,
) -> "Request":
    """The request that a command's arguments make.

    `config` is None for the working folder's settings file, and empty for none.
    """
    from ecreport.api.request import make_request
    from ecreport.api.settings_file import SETTINGS_FILE

    if config is None and SETTINGS_FILE.is_file():
        config = str(SETTINGS_FILE)
        click.echo(f"Using the settings in {config}.", err=True)
    given = {name: value for name, value in options.items() if value != ()}
    return make_request(inputs, given, Path(config) if config else None, output)
