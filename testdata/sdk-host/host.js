import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

// What the view has told the host. The SDK checks each message against its schemas first.
const seen = { errors: [], links: [], context: [], refuseLinks: false };

/** Shows a view, and resolves once it has shaken hands. The test supplies window.callTool. */
async function mount(html, hostContext) {
  const frame = document.body.appendChild(document.createElement("iframe"));
  frame.sandbox = "allow-scripts";
  frame.style = "display: block; width: 100%; border: 0";

  const capabilities = { openLinks: {}, serverTools: {}, updateModelContext: { text: {} } };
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
  const initialized = new Promise((resolve) => {
    bridge.oninitialized = () => resolve();
  });
  window.bridge = bridge;

  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = html;
  await initialized;
}

Object.assign(window, { mount, seen });
