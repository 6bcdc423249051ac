"""Finds a plugin's hooks, and refuses those that could not run as they are written."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from functools import partial, wraps
from inspect import Parameter
from typing import Any

import pluggy

from koikoi.hooks import specs
from koikoi.hooks.lost_hooks import lost_hooks
from koikoi.kernel.offers import Site
from koikoi.rules.plugin_code import PluginCode
from koikoi.util.errors import PluginError
from koikoi.util.messages import msg, verbatim
from koikoi.util.text import quote, suggest

# Nothing iterates over what these hooks return, so the body of a generator would not run.
_NO_GENERATORS = (
    "koikoi_options_schema",
    "koikoi_may_stop",
    "koikoi_may_call",
    "koikoi_payments",
    "koikoi_next_dealer",
    "koikoi_match_over",
    "koikoi_match_winner",
    "koikoi_event",
)
# The hooks of play are those that may take `history`. A move that was made cannot be passed over.
_WITH_CONDITIONS = {
    name
    for name in specs.HOOK_NAMES
    if "history" in inspect.signature(getattr(specs, name)).parameters
} - {"koikoi_make_move"}


def checked_hooks(
    name: str, file: str, source: bytes, module: object, manager: pluggy.PluginManager
) -> dict[str, PluginCode]:
    """A plugin's hooks by name. Raises PluginError."""
    marked = {key: marks for key in dir(module) if (marks := _marks(module, key, manager))}
    for lost, line, reason in lost_hooks(source, marked if inspect.ismodule(module) else None):
        raise Site(name, lost, file, line).error(reason)
    hooks: dict[str, PluginCode] = {}
    for attribute in dir(module):
        function = getattr(module, attribute, None)
        _refuse_methods(name, file, module, function, manager)
        marks = marked.get(attribute, {})
        if not (callable(function) and (marks or attribute.startswith("koikoi_"))):
            continue
        hook = marks.get("specname") or attribute
        code = PluginCode(name, file, hook, function, when=marks.get("when", True))
        if hook not in specs.HOOK_NAMES:
            if marks.get("optionalhook"):
                continue
            raise code.fault(msg("is not a hook. {hint}", hint=suggest(hook, specs.HOOK_NAMES)))
        if not marks:
            raise code.fault(msg("lacks its decorator. Put @hookimpl on the line above it."))
        if any(marks.get(mark) for mark in ("wrapper", "hookwrapper", "tryfirst", "trylast")):
            raise code.fault(msg("must use plain @hookimpl: the variant sets the order of plugins"))
        if code.when is not True and hook not in _WITH_CONDITIONS:
            raise code.fault(msg("is always called, so its @hookimpl takes no when"))
        if hook in hooks:
            raise code.fault(msg("is implemented twice"))
        hooks[hook] = _runnable(code)
    if "koikoi_wild_cards" in hooks and "koikoi_captures" not in hooks:
        problem = msg("does nothing without a koikoi_captures beside it")
        raise hooks["koikoi_wild_cards"].fault(problem)
    if not hooks:
        problem = msg(
            "it implements no hooks. A hook is a function such as koikoi_yaku, under @hookimpl."
        )
        raise PluginError(name, problem, file)
    return hooks


def parameters_of(function: Callable[..., Any]) -> list[str]:
    """The names of a function's parameters, in order."""
    return list(inspect.signature(function).parameters)


def _marks(holder: object, attribute: str, manager: pluggy.PluginManager) -> dict[str, Any]:
    """The options that @hookimpl set. pluggy finds those of functions, but not of partials."""
    member = inspect.getattr_static(holder, attribute, None)
    marks = manager.parse_hookimpl_opts(holder, attribute)
    return dict(marks or inspect.getattr_static(member, f"{specs.PROJECT}_impl", {}))


def _refuse_methods(
    name: str, file: str, module: object, member: object, manager: pluggy.PluginManager
) -> None:
    """Raise PluginError for a hook inside a class, which would never be found."""
    if inspect.isclass(member) and member.__module__ == getattr(module, "__name__", None):
        for method in sorted(vars(member).keys() - dir(module)):
            if not method.startswith("_") and _marks(member, method, manager):
                code = PluginCode(name, file, method, getattr(member, method))
                holder = verbatim(member.__name__)
                raise code.fault(msg("is inside the class {name}: move it out", name=holder))


def _runnable(code: PluginCode) -> PluginCode:
    function: Any = code.function
    # Some arguments cannot be hashed, and a generator can be read just once, so no cache is used.
    while hasattr(function, "cache_info") and not inspect.ismethod(function):
        function = function.__wrapped__
    if inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function):
        raise code.fault(msg("is async, so it would never run. Write plain def."))
    if inspect.isgeneratorfunction(function) and code.role in _NO_GENERATORS:
        raise code.fault(msg("has a yield, so it would never run. Use return."))
    code = replace(code, function=_by_name(function) if isinstance(function, partial) else function)
    _check_parameters(code)
    return _checked_watcher(code) if code.role == "koikoi_event" else code


def _by_name(bound: "partial[Any]") -> Callable[..., Any]:
    """A partial as a plain function of the parameters that it leaves open."""
    names = [name for name in parameters_of(bound) if name not in bound.keywords]

    @wraps(bound.func)
    def call(*arguments: Any) -> Any:
        return bound(**dict(zip(names, arguments, strict=True)))

    parameters = [Parameter(name, Parameter.POSITIONAL_OR_KEYWORD) for name in names]
    call.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    return call


def _checked_watcher(code: PluginCode) -> PluginCode:
    """Wrap `koikoi_event` to raise if a decorator has hidden that it is async or a generator."""

    @wraps(code.function)
    def call(*arguments: Any) -> None:
        answer = code.function(*arguments)
        if inspect.iscoroutine(answer):
            answer.close()
        if inspect.iscoroutine(answer) or inspect.isgenerator(answer) or inspect.isasyncgen(answer):
            problem = msg("is async or has a yield, so it never runs. Write a plain function.")
            raise code.fault(problem)

    return replace(code, function=call)


def _check_parameters(code: PluginCode) -> None:
    offered = parameters_of(getattr(specs, code.role))
    for name, parameter in inspect.signature(code.function).parameters.items():
        called = getattr(code.function, "__qualname__", type(code.function).__name__)
        if parameter.kind is parameter.VAR_POSITIONAL and not called.endswith(code.role):
            problem = msg(
                "has its parameters hidden by {wrapper}. Use functools.wraps there.",
                wrapper=verbatim(called.partition(".")[0]),
            )
            raise code.fault(problem)
        if name not in offered:
            hint = suggest(name, offered) if offered else msg("It takes none.", context="arguments")
            problem = msg("is given no argument named {name}. {hint}", name=quote(name), hint=hint)
            raise code.fault(problem)
        if parameter.kind not in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD):
            problem = msg(
                "must take {name} as a plain parameter, with no * before it", name=verbatim(name)
            )
            raise code.fault(problem)
