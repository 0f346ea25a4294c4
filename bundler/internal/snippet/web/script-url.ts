/** Returns a URL that a worker or a worklet can start from. */
export default (code: string, mark: string) =>
  URL.createObjectURL(new Blob([code], { type: "text/javascript" })) + mark;
