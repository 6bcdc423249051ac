"""The bundled plugins. They use the public API alone, as any plugin does."""
