"""The options at the end of a spec, as in `memory:old.tmx?threshold=70&matches=3`."""

from collections.abc import Collection

from .interface import EngineError


def take_options(argument: str, names: Collection[str]) -> tuple[str, dict[str, str]]:
    """The options of these names, and the argument with any others left on it."""
    rest, mark, written = argument.rpartition("?")
    if not mark:
        return argument, {}
    taken, others = {}, []
    for option in written.split("&"):
        name, _, value = option.partition("=")
        if name.strip().lower() in names:
            taken[name.strip().lower()] = value.strip()
        else:
            others.append(option)
    return f"{rest}?{'&'.join(others)}" if others else rest.strip(), taken


def read_options(argument: str, names: Collection[str]) -> tuple[str, dict[str, str]]:
    """The argument and its options, all of which must have one of these names."""
    rest, options = take_options(argument, names)
    if "?" in rest:
        unknown = rest.partition("?")[2].partition("=")[0]
        known = f"Its options are: {', '.join(names)}." if names else "It has none."
        raise EngineError(f'"{unknown}" is not an option of this engine. {known}')
    return rest, options


def whole_number(options: dict[str, str], name: str, *, default: int, most: int) -> int:
    written = options.get(name, str(default))
    if not (written.isdecimal() and len(written) < 10 and 1 <= int(written) <= most):
        raise EngineError(f'"{name}={written}" needs a whole number from 1 to {most}.')
    return int(written)
