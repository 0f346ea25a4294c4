// Usage: node server.mjs VIEW
//
// A protected server made with the official TypeScript SDK, and its authorization server on another port. Everyone is
// let in. It prints its URL, and each grant with its tokens. server.py is the same in Python.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import {
  createMcpExpressApp,
  getOAuthProtectedResourceMetadataUrl,
  mcpAuthMetadataRouter,
  requireBearerAuth,
} from "@modelcontextprotocol/express";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, McpServer, OAuthError, requireScopes } from "@modelcontextprotocol/server";
import {
  createOAuthMetadata,
  InvalidGrantError,
  InvalidTargetError,
  mcpAuthRouter,
} from "@modelcontextprotocol/server-legacy/auth";
import express from "express";

const lifetime = 3; // seconds
const [clients, codes, accessTokens, refreshTokens] = [new Map(), new Map(), new Map(), new Map()];

/** Removes and returns the grant behind a code or a refresh token. */
function redeem(grants, key) {
  const grant = grants.get(key);
  if (!grants.delete(key)) throw new InvalidGrantError("unknown or spent");
  return grant;
}

function issue(kind, { clientId, scopes }, resource) {
  if (resource?.href !== serverUrl.href) throw new InvalidTargetError("another resource");
  const [access, refresh] = [randomUUID(), randomUUID()];
  accessTokens.set(access, { token: access, clientId, scopes, resource, expiresAt: Date.now() / 1000 + lifetime });
  refreshTokens.set(refresh, { clientId, scopes });
  console.log(kind, access, refresh);
  return { access_token: access, refresh_token: refresh, token_type: "bearer", expires_in: lifetime };
}

const provider = {
  clientsStore: {
    getClient: (id) => clients.get(id),
    registerClient: (client) => clients.set(client.client_id, client).get(client.client_id),
  },
  async authorize(client, { redirectUri, state, scopes, codeChallenge }, response) {
    const code = randomUUID();
    codes.set(code, { clientId: client.client_id, scopes, codeChallenge });
    response.redirect(`${redirectUri}?${new URLSearchParams({ code, state })}`);
  },
  challengeForAuthorizationCode: async (_, code) => codes.get(code)?.codeChallenge,
  exchangeAuthorizationCode: async (_, code, _verifier, _uri, resource) =>
    issue("login", redeem(codes, code), resource),
  exchangeRefreshToken: async (_, token, _scopes, resource) => issue("refresh", redeem(refreshTokens, token), resource),
  async verifyAccessToken(token) {
    if (!accessTokens.has(token)) throw new OAuthError("invalid_token", "unknown token");
    return accessTokens.get(token);
  },
  async revokeToken(_, { token }) {
    if (accessTokens.delete(token) || refreshTokens.delete(token)) console.log("revoked", token);
  },
};

function createServer() {
  const server = new McpServer({ name: "protected", version: "1.0.0" });
  const uri = "ui://forecast/card";
  const mimeType = "text/html;profile=mcp-app";
  const say = (text) => ({ content: [{ type: "text", text }] });
  server.registerResource("card", uri, { mimeType }, () => ({
    contents: [{ uri, mimeType, text: readFileSync(process.argv[2], "utf8") }],
  }));
  server.registerTool(
    "show_forecast",
    {
      description: "Displays the forecast to the user as a card.",
      annotations: { readOnlyHint: true },
      _meta: { ui: { resourceUri: uri } },
    },
    ({ http }) => say(`Sunny for ${http.authInfo.token}`),
  );
  server.registerTool("outlive_token", { description: "Answers once its token has expired." }, async ({ http }) => {
    await sleep(http.authInfo.expiresAt * 1000 - Date.now() + 100);
    return say("Expired.");
  });
  server.registerTool("make_rain", { description: "Makes it rain.", scopeChallenge: requireScopes("write") }, () => {
    console.log("rain");
    return say("It rains.");
  });
  return server;
}

async function listen(app) {
  const listener = app.listen(0, "127.0.0.1");
  await once(listener, "listening");
  return `http://127.0.0.1:${listener.address().port}`;
}

const [app, issuerApp] = [createMcpExpressApp(), express()];
const serverUrl = new URL("/mcp", await listen(app));
const issuer = { provider, issuerUrl: new URL(await listen(issuerApp)), tokenOptions: { rateLimit: false } };
issuerApp.use(mcpAuthRouter(issuer));

const oauthMetadata = createOAuthMetadata(issuer);
const resourceMetadataUrl = getOAuthProtectedResourceMetadataUrl(serverUrl);
const handle = toNodeHandler(createMcpHandler(createServer));
app.use(mcpAuthMetadataRouter({ oauthMetadata, resourceServerUrl: serverUrl, scopesSupported: ["read"] }));
app.all(
  "/mcp",
  requireBearerAuth({ verifier: provider, requiredScopes: ["read"], resourceMetadataUrl }),
  (request, response) => handle(request, response, request.body),
);
console.log("listening", serverUrl.href);
