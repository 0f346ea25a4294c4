import { Feature, Map as MapView, View } from "ol";
import { Point } from "ol/geom";
import { Vector as Layer } from "ol/layer";
import { Vector as Source } from "ol/source";
import "ol/ol.css";

export default (root) => {
  const layers = [new Layer({ source: new Source({ features: [new Feature(new Point([0, 0]))] }) })];
  const map = new MapView({ target: root, layers, view: new View({ center: [0, 0], zoom: 2 }) });
  map.renderSync();
  return [map.getPixelFromCoordinate([0, 0]), getComputedStyle(root.querySelector(".ol-zoom")).position];
};
