import sanitize from "sanitize-html";

export default () =>
  sanitize('<b style="color: red" onclick="go()">bold</b><script>go()</script>', {
    allowedAttributes: { b: ["style"] },
  });
