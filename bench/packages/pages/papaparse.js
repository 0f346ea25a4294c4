import Papa from "papaparse";

export default () =>
  new Promise((done) => Papa.parse("a,b\n1,2", { header: true, worker: true, complete: ({ data }) => done(data) }));
