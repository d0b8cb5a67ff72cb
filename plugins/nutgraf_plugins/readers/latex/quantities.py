"""The numbers and units of siunitx, and fractions set in text."""

import re
from collections.abc import Sequence

from nutgraf_plugins.readers.scripts import superscript

#: What each command prints. `n` stands for an argument that is a number, and `u` for a unit.
_FORMS = {
    **dict.fromkeys(("SI", "qty", "SIlist", "qtylist", "qtyproduct"), "n u"),
    **dict.fromkeys(("SIrange", "qtyrange"), "n–n u"),
    **dict.fromkeys(("num", "numlist", "numprint"), "n"),
    **dict.fromkeys(("si", "unit"), "u"),
    **dict.fromkeys(("frac", "nicefrac", "sfrac", "tfrac"), "n/n"),
    "numrange": "n–n",
    "ang": "n°",
}
ARGUMENT_COUNTS = {name: form.count("n") + form.count("u") for name, form in _FORMS.items()}

_SYMBOLS = dict(
    pair.split("=")
    for pair in """femto=f pico=p nano=n micro=µ milli=m centi=c deci=d hecto=h kilo=k mega=M giga=G
    tera=T peta=P kibi=Ki mebi=Mi gibi=Gi metre=m meter=m gram=g kilogram=kg second=s minute=min
    hour=h day=d ampere=A kelvin=K mole=mol candela=cd hertz=Hz newton=N pascal=Pa joule=J watt=W
    coulomb=C volt=V farad=F ohm=Ω siemens=S tesla=T henry=H lux=lx litre=L liter=L tonne=t
    hectare=ha celsius=°C degreeCelsius=°C degree=° percent=% %=% decibel=dB electronvolt=eV
    angstrom=Å radian=rad byte=B per=/ squared=² cubed=³ pm=± times=× um=µm us=µs calorie=cal
    approx=≈ sim=∼ le=≤ leq=≤ ge=≥ geq=≥ ll=≪ gg=≫""".split()
)
_COMMAND = re.compile(r"\\([a-zA-Z]++|.)\s*+")
_POWER_FIRST = re.compile(r"\\(square|cubic)((?:\\(?:nano|micro|milli|centi|deci|kilo))?\\\w++)")
_POWER = re.compile(r"(?:\^|\\tothe)\{?(-?\d++)\}?")


def quantity(name: str, arguments: Sequence[str]) -> str:
    """What a command prints. There are as many arguments as `ARGUMENT_COUNTS` says."""
    typed = iter(arguments)
    text = "".join(_written(next(typed)) if mark in "nu" else mark for mark in _FORMS[name])
    return re.sub(r" (?=%|°(?!C))", "", text)


def _written(typed: str) -> str:
    typed = _POWER_FIRST.sub(lambda unit: unit[2] + ("²" if unit[1] == "square" else "³"), typed)
    typed = _POWER.sub(lambda power: superscript("m", power[1]), typed)
    text = _COMMAND.sub(lambda command: _SYMBOLS.get(command[1], command[1].strip(",;! ")), typed)
    return re.sub("[{}$]", "", text).replace("~", " ").replace(";", ", ").strip()
