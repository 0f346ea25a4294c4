import { useApp } from "@modelcontextprotocol/ext-apps/react";
import { useState } from "react";
import { createRoot } from "react-dom/client";

function Result() {
  const [data, setData] = useState<unknown>();
  useApp({
    appInfo: { name: "tailwind", version: "1.0.0" },
    capabilities: {},
    onAppCreated: (app) => {
      app.ontoolresult = (result) => setData(result.structuredContent);
    },
  });
  return (
    <p className="rounded-lg border p-4 text-sm font-medium shadow-sm md:text-lg dark:bg-zinc-900">
      {data ? JSON.stringify(data) : "Waiting for a result"}
    </p>
  );
}

createRoot(document.querySelector("#root")!).render(<Result />);
