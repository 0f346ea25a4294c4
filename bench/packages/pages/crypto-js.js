import CryptoJS from "crypto-js";

export default () => CryptoJS.AES.decrypt(CryptoJS.AES.encrypt("text", "key"), "key").toString(CryptoJS.enc.Utf8);
