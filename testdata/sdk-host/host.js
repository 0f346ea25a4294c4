// The version of the SDK that the templates use.
import {
  AppBridge,
  PostMessageTransport,
} from "../../templates/node_modules/@modelcontextprotocol/ext-apps/dist/src/app-bridge.js";

// What the view has told the host. The SDK checks each message against its schemas first.
const seen = { errors: [], links: [], context: [], states: [], refuseLinks: false };

/** Shows a view, and resolves once it has shaken hands. `more` adds capabilities. The test supplies window.callTool. */
async function mount(html, hostContext, more) {
  const frame = document.body.appendChild(document.createElement("iframe"));
  frame.sandbox = "allow-scripts";
  frame.style = "display: block; width: 100%; border: 0";

  const capabilities = { openLinks: {}, serverTools: {}, updateModelContext: { text: {} }, ...more };
  const bridge = new AppBridge(null, { name: "test", version: "0" }, capabilities, { hostContext });
  bridge.onerror = (error) => seen.errors.push(error.message);
  bridge.oncalltool = (params) => window.callTool(params);
  bridge.onsizechange = ({ height }) => {
    frame.style.height = `${height}px`;
  };
  bridge.onopenlink = async ({ url }) => {
    seen.links.push(url);
    return { isError: seen.refuseLinks };
  };
  bridge.onupdatemodelcontext = async ({ content }) => {
    seen.context = content.map(({ text }) => text);
    return {};
  };
  bridge.onsetviewstate = async ({ state }) => {
    seen.states.push(state);
    return {};
  };
  const initialized = new Promise((resolve) => {
    bridge.oninitialized = () => resolve();
  });
  window.bridge = bridge;

  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = html;
  await initialized;
}

Object.assign(window, { mount, seen });
