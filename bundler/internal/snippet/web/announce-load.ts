/** Fires the load event that a script had while it was a file of its own. */
export default (selector: string) => document.querySelector(selector)?.dispatchEvent(new Event("load"));
