import axios from "axios";

export default async () => (await axios.get(URL.createObjectURL(new Blob(['{"a":1}'])))).data;
