"""A typed client of the offstage render server. `offstage.types` has a document's parts."""

from .client import Frame, Offstage, Picture, Rendering
from .connection import OffstageError
from .signing import sign_url
from .store import Store, Tagged
from .types import Document, ErrorCode, WarningCode

__all__ = [
    "Document",
    "ErrorCode",
    "Frame",
    "Offstage",
    "OffstageError",
    "Picture",
    "Rendering",
    "Store",
    "Tagged",
    "WarningCode",
    "sign_url",
]
