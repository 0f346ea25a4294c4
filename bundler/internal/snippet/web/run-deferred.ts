/**
 * Runs a deferred classic script from a module, which has the same timing. An empty script element
 * runs as soon as it is given text, so the code keeps its globals and its document.currentScript.
 */
export default (selector: string, code: string) => {
  const script = document.querySelector(selector) ?? document.head.appendChild(document.createElement("script"));
  script.textContent = code;
};
