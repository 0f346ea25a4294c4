import L from "leaflet";
import "leaflet/dist/leaflet.css";

export default async (root) => {
  const map = L.map(root).setView([51.5, 0], 9);
  const icon = L.marker([51.5, 0]).addTo(map).bindPopup("Here").openPopup().getElement();
  await icon.decode().catch(() => {});
  return [root.querySelector(".leaflet-popup-content").textContent, icon.naturalWidth, getComputedStyle(icon).position];
};
