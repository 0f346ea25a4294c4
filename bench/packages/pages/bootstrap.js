import { Tooltip } from "bootstrap";
import "bootstrap/dist/css/bootstrap.min.css";

export default (root) => {
  root.innerHTML = '<button class="btn btn-primary" title="Tip">Go</button>';
  new Tooltip(root.firstChild).show();
  return [document.querySelector(".tooltip").textContent, getComputedStyle(root.firstChild).backgroundColor];
};
