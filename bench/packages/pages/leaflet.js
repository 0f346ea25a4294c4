import L from "leaflet";
import iconUrl from "leaflet/dist/images/marker-icon.png";
import "leaflet/dist/leaflet.css";

export default async (root) => {
  const map = L.map(root).setView([51.5, 0], 9);
  const marker = L.marker([51.5, 0], { icon: L.icon({ iconUrl }) });
  const icon = marker.addTo(map).bindPopup("Here").openPopup().getElement();
  await icon.decode();
  return [root.querySelector(".leaflet-popup-content").textContent, icon.naturalWidth, getComputedStyle(icon).position];
};
