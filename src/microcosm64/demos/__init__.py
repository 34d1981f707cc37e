"""The bundled productions. They use only the public API."""
