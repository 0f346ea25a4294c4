import { Editor } from "@tiptap/core";
import StarterKit from "@tiptap/starter-kit";

export default (root) => {
  const editor = new Editor({ element: root, extensions: [StarterKit], content: "<p>Hello</p>" });
  editor.chain().selectAll().toggleBold().run();
  return editor.getHTML();
};
