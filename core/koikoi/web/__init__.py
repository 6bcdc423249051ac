"""koikoi in the browser. Only `koikoi serve` imports this."""
