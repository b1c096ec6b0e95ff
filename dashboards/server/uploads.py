"""The files that browsers have sent. Streamlit takes any, and keeps them while a session lasts."""

from collections.abc import Sequence
from http import HTTPStatus
from typing import cast

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit import runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager as Store
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from dashboards.server import session
from dashboards.server.visitors import FILE_MEGABYTES
from parsers.limits import MEGABYTE

_WRAPPING = 4096  # bytes of a request around its file, and what the smallest is counted as
_ONE_VISITOR, _ALL_VISITORS = 30 * MEGABYTE, 120 * MEGABYTE

_refused: set[str] = set()  # sessions


def taken(files: Sequence[UploadedFile]) -> list[tuple[str, bytes]]:
    """Names and contents, which Streamlit then forgets."""
    if context := get_script_run_ctx():
        for file in files:
            cast(Store, context.uploaded_file_mgr).remove_file(context.session_id, file.file_id)
    return [(file.name, file.getvalue()) for file in files]


def some_were_refused() -> bool:
    """Whether this session's were, since it last asked."""
    context = get_script_run_ctx()
    if context is None or context.session_id not in _refused:
        return False
    _refused.discard(context.session_id)
    return True


class UploadLimits:
    """Refuses a visitor's upload by its stated length, before any of it is read."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._held: dict[tuple[str, str], int] = {}  # by session and file
        self._arriving: set[tuple[str, str]] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "PUT" or session.has_pass((request := Request(scope)).cookies):
            return await self._app(scope, receive, send)
        *_, sender, file = f"/{scope['path']}".rstrip("/").split("/")
        if refusal := self._refusal(request, sender, file):
            _refused.add(sender)
            return await Response(status_code=refusal)(scope, receive, send)
        self._held[sender, file] = max(int(request.headers["content-length"]), _WRAPPING)
        self._arriving.add((sender, file))
        try:
            await self._app(scope, receive, send)
        finally:
            self._arriving.discard((sender, file))

    def _refusal(self, request: Request, sender: str, file: str) -> HTTPStatus | None:
        self._forget_what_is_gone()
        length = request.headers.get("content-length", "")
        if not length.isdecimal() or "transfer-encoding" in request.headers:
            return HTTPStatus.LENGTH_REQUIRED
        if (sender, file) in self._held:
            return HTTPStatus.CONFLICT
        size = int(length)
        own = sum(held for (owner, _), held in self._held.items() if owner == sender)
        if size > FILE_MEGABYTES * MEGABYTE + _WRAPPING or own + size > _ONE_VISITOR:
            return HTTPStatus.REQUEST_ENTITY_TOO_LARGE
        if sum(self._held.values()) + size > _ALL_VISITORS:
            return HTTPStatus.SERVICE_UNAVAILABLE
        return None

    def _forget_what_is_gone(self) -> None:
        server = runtime.get_instance()
        store = cast(Store, server.uploaded_file_mgr)
        _refused.intersection_update([s for s in list(_refused) if server.is_active_session(s)])
        for sender, file in self._held.keys() - self._arriving:
            if not server.is_active_session(sender):
                store.remove_file(sender, file)
            if not store.get_files(sender, [file]):
                del self._held[sender, file]
