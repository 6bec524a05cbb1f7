"""What all commands refuse on their command line, and how their help names a value."""

import os
import re
from collections import Counter
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

# How Typer shows a value's Python type.
_TYPE = re.compile(r" <(?P<type>[^<>]*)>(\.\.\.)?$")
_NAMES = {"int": "N", "float": "NUMBER", "path": "PATH", "file": "FILE", "directory": "DIR"}
# Typer's ranges and Pydantic's complaints, as people say them.
_JARGON = {
    r"^Value error, ": "",
    r"^Input should be a valid integer.*": "Give a whole number.",
    r"^Input should be a valid number.*": "Give a number.",
    r"^Input should be greater than or equal to (.*)": r"Give at least \1.",
    r"^Input should be less than or equal to (.*)": r"Give at most \1.",
    r"([\d.]+)<=x<=([\d.]+)": r"\1 to \2",
    r"\bx>=([\d.]+)": r"at least \1",
}


def _in_plain_words(text: str) -> str:
    for jargon, plain in _JARGON.items():
        text = re.sub(jargon, plain, text)
    return text


def _refuse_slips(command: Any, context: Any, arguments: list[str]) -> None:
    """Of a repeated option the last value would win, and an empty path is the current folder."""
    values, _, order = command.make_parser(context).parse_args(args=list(arguments))
    before_command = context.find_root().params if context.parent else {}
    annotations = getattr(command.callback, "__annotations__", {})
    for name, value in values.items():
        is_empty = value == "" or (isinstance(value, list | tuple) and "" in value)
        if is_empty and "pathlib" in str(annotations.get(name)):
            context.fail("A path is empty: is a variable unset? Write . for the current folder.")
    for option, count in Counter(order).items():
        if option.param_type_name != "option" or option.multiple or option.is_flag:
            continue
        if count > 1 or before_command.get(option.name):
            context.fail(f"{max(option.opts, key=len)} takes one value: give it only once.")


def _refuse_other_encodings(context: Any, arguments: list[str]) -> None:
    """A file's name may have any bytes; all else must be text."""
    for argument in arguments:
        value = argument.partition("=")[2] if argument.startswith("--") else argument
        is_path = os.path.lexists(value) or os.sep in value
        if not is_path and any("\ud800" <= character <= "\udfff" for character in value):
            shown = os.fsencode(value).decode(errors="backslashreplace")
            context.fail(f"The argument {shown} is not UTF-8: set your terminal or script to that.")


def _without_type(parameter: Any, usage: str) -> str:
    if not (found := _TYPE.search(usage)):
        return usage
    if "|" in found["type"]:
        value = " " + re.sub(r"^\w+\[|\]$", "", found["type"])  # the choices
    elif parameter.param_type_name == "argument":
        value = ""
    else:
        words = re.findall(r"\w+", found["type"].lower())
        own_name = max(parameter.opts, key=len).lstrip("-").upper()
        value = " " + next((_NAMES[word] for word in words if word in _NAMES), own_name)
    return usage[: found.start()] + value


class Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        # A negative amount is a value, and no option.
        ctx.ignore_unknown_options = any(re.fullmatch(r"-\d[\d.,]*", each) for each in args)
        _refuse_slips(self, ctx, args)
        _refuse_other_encodings(ctx, args)
        try:
            return super().parse_args(ctx, args)
        except typer.BadParameter as error:
            error.message = _in_plain_words(error.message)
            raise

    def format_options(self, ctx: Any, formatter: Any) -> None:
        for title, kind in (("Arguments", "argument"), ("Options", "option")):
            records = [
                (_without_type(each, record[0]), _in_plain_words(record[1]))
                for each in self.get_params(ctx)
                if each.param_type_name == kind and (record := each.get_help_record(ctx))
            ]
            if records:
                with formatter.section(title):
                    formatter.write_dl(records)

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        pieces = super().collect_usage_pieces(ctx)
        plain = [re.sub(r"[{}]|\.\.\.(?=[]}]*\.\.\.)", "", piece) for piece in pieces]
        return [piece.replace("[[", "[").replace("]]", "]") for piece in plain]


class Group(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _refuse_slips(self, ctx, args)
        return super().parse_args(ctx, args)

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:
        name, listed, rest = super().resolve_command(ctx, args)
        return name, listed and built(listed), rest


def built(listed: Any) -> Any:
    """A group's command with its parameters, which it lacks until it is chosen."""
    return listed.callback.build() if hasattr(listed.callback, "build") else listed
