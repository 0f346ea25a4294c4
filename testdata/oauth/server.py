"""Usage: python server.py VIEW

A protected server made with the official Python SDK, which is its own authorization server.
Everyone is let in. It prints its URL, and each grant with its tokens.
"""

import asyncio
import socket
import sys
import time
import uuid
from pathlib import Path

import uvicorn
from mcp.server.auth.middleware.auth_context import get_access_token
from mcp.server.auth.provider import (
    AccessToken,
    AuthorizationCode,
    RefreshToken,
    TokenError,
    construct_redirect_uri,
)
from mcp.server.auth.settings import (
    AuthSettings,
    ClientRegistrationOptions,
    RevocationOptions,
)
from mcp.server.mcpserver import MCPServer
from mcp.shared.auth import OAuthToken
from mcp.types import ToolAnnotations

LIFETIME = 3  # seconds
VIEW = "ui://forecast/card"


class Provider:
    def __init__(self):
        self.clients, self.codes, self.access, self.refresh = {}, {}, {}, {}

    async def get_client(self, client_id):
        return self.clients.get(client_id)

    async def register_client(self, client_info):
        self.clients[client_info.client_id] = client_info

    async def authorize(self, client, params):
        code = str(uuid.uuid4())
        asked = params.model_dump(exclude={"state"})
        self.codes[code] = AuthorizationCode(
            code=code, client_id=client.client_id, expires_at=time.time() + 60, **asked
        )
        return construct_redirect_uri(
            str(params.redirect_uri), code=code, state=params.state
        )

    async def load_authorization_code(self, client, authorization_code):
        return self.codes.pop(authorization_code, None)

    async def exchange_authorization_code(self, client, authorization_code):
        return self.issue("login", authorization_code)

    async def load_refresh_token(self, client, refresh_token):
        return self.refresh.get(refresh_token)

    async def exchange_refresh_token(self, client, refresh_token, scopes):
        if not self.refresh.pop(refresh_token.token, None):
            raise TokenError("invalid_grant")
        return self.issue("refresh", refresh_token)

    async def load_access_token(self, token):
        return self.access.get(token)

    async def revoke_token(self, token):
        self.access.pop(token.token, None)
        self.refresh.pop(token.token, None)
        print("revoked", token.token, flush=True)

    def issue(self, kind, grant):
        access, refresh = str(uuid.uuid4()), str(uuid.uuid4())
        granted = grant.model_dump(include={"client_id", "scopes", "resource"})
        self.access[access] = AccessToken(
            token=access, expires_at=int(time.time()) + LIFETIME, **granted
        )
        self.refresh[refresh] = RefreshToken(token=refresh, **granted)
        print(kind, access, refresh, flush=True)
        return OAuthToken(
            access_token=access, refresh_token=refresh, expires_in=LIFETIME
        )


listener = socket.create_server(("127.0.0.1", 0))
origin = f"http://127.0.0.1:{listener.getsockname()[1]}"
server = MCPServer(
    "protected",
    log_level="WARNING",
    auth_server_provider=Provider(),
    auth=AuthSettings(
        issuer_url=origin,
        resource_server_url=f"{origin}/mcp",
        validate_token_resource=True,
        required_scopes=["read"],
        client_registration_options=ClientRegistrationOptions(
            enabled=True, valid_scopes=["read"]
        ),
        revocation_options=RevocationOptions(enabled=True),
    ),
)


@server.resource(VIEW, mime_type="text/html;profile=mcp-app")
def card() -> str:
    return Path(sys.argv[1]).read_text(encoding="utf-8")


@server.tool(
    annotations=ToolAnnotations(read_only_hint=True), meta={"ui": {"resourceUri": VIEW}}
)
async def show_forecast():
    """Displays the forecast to the user as a card."""
    return f"Sunny for {get_access_token().token}"


@server.tool()
async def outlive_token():
    """Answers once its token has expired."""
    await asyncio.sleep(get_access_token().expires_at + 1.1 - time.time())
    return "Expired."


print("listening", f"{origin}/mcp", flush=True)
uvicorn.Server(uvicorn.Config(server.streamable_http_app(), log_level="warning")).run(
    sockets=[listener]
)
