import { read, utils, write } from "xlsx";

export default () => {
  const book = utils.book_new();
  utils.book_append_sheet(book, utils.json_to_sheet([{ a: 1 }]), "One");
  return utils.sheet_to_json(read(write(book, { type: "array" })).Sheets.One);
};
