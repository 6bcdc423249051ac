"""The bundled plugins, a file each. They use the public API alone, as any plugin does."""
