import $ from "jquery";

export default (root) => $("<p>").text("Hello").addClass("greeting").appendTo(root).parent().html();
