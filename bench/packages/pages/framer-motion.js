import { motion } from "framer-motion";
import { createElement } from "react";
import { createRoot } from "react-dom/client";

export default (root) =>
  new Promise((done) => {
    const onAnimationComplete = () => setTimeout(() => done(root.innerHTML), 100);
    createRoot(root).render(createElement(motion.p, { animate: { x: 40 }, onAnimationComplete }, "Hello"));
  });
