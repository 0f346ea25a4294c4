import DOMPurify from "dompurify";

export default () => DOMPurify.sanitize('<b onclick="go()">bold</b><script>go()</script>');
