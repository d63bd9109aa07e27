"""An Analysis to a Document. The only place that rounds a number or words a result."""

from ecreport.compose.context import Context
from ecreport.compose.digest import Digest, digest, digest_of
from ecreport.compose.document import compose, document_of
from ecreport.compose.selection import tables_of

__all__ = ["Context", "Digest", "compose", "digest", "digest_of", "document_of", "tables_of"]
