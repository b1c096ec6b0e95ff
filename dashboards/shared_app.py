"""The script that Streamlit runs for a dashboard with visitors: `app`, behind its guards."""

from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from dashboards.server.uploads import UploadLimits

_SCRIPT = Path(__file__).with_name("app.py")


def without_paths(inner: ASGIApp) -> ASGIApp:
    """Streamlit tells every browser where its script is, and what lies beside it."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        async def discreetly(message: Message) -> None:
            if data := message.get("bytes"):
                told = ForwardMsg.FromString(data)
                if told.HasField("git_info_changed"):
                    return
                if told.HasField("new_session"):
                    told.new_session.main_script_path = _SCRIPT.name
                    message["bytes"] = told.SerializeToString()
            await send(message)

        await inner(scope, receive, discreetly)

    return guarded


app = st.App(_SCRIPT, middleware=[Middleware(UploadLimits), Middleware(without_paths)])
