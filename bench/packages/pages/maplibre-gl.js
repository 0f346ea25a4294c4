import { Map as MapView, setWorkerUrl } from "maplibre-gl";
import "maplibre-gl/dist/maplibre-gl.css";
import worker from "maplibre-gl/dist/maplibre-gl-worker.mjs?worker&url";

export default async (root) => {
  setWorkerUrl(worker);
  const data = { type: "Feature", properties: { name: "origin" }, geometry: { type: "Point", coordinates: [0, 0] } };
  const layers = [{ id: "dots", type: "circle", source: "dots" }];
  const map = new MapView({
    container: root,
    style: { version: 8, sources: { dots: { type: "geojson", data } }, layers },
  });
  await map.once("idle");
  return map.queryRenderedFeatures().map((feature) => feature.properties.name);
};
