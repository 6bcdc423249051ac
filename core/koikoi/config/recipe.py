"""A variant as data that another process can build again, since plugin modules do not pickle."""

import json
from dataclasses import dataclass

from koikoi.config.loading import load
from koikoi.errors import PluginError
from koikoi.hooks.loading import Wrapper, unwrapped
from koikoi.rules.rulebook import PluginInfo
from koikoi.rules.variant import Variant, rulebook


@dataclass(frozen=True)
class Recipe:
    """The built document as JSON, and what is needed to find its plugins."""

    document: str
    plugins: tuple[PluginInfo, ...]
    plugin_path: tuple[str, ...]

    @classmethod
    def of(cls, variant: Variant) -> "Recipe":
        book = rulebook(variant)
        return cls(
            json.dumps(variant.to_document()),
            book.plugins,
            book.plugin_path if book.plugins else (),
        )

    def build(self, wrap: Wrapper = unwrapped) -> Variant:
        """Raises KoikoiError unless this machine has the very same plugins."""
        variant = load(json.loads(self.document), plugin_path=self.plugin_path, wrap=wrap).variant
        for wanted, found in zip(self.plugins, rulebook(variant).plugins, strict=True):
            if wanted != found:
                raise PluginError(wanted.name, "its code is not the same as when it was loaded")
        return variant
