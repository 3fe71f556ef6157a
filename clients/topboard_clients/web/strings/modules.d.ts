// The server gives each JSON file as a module too, since older browsers cannot import JSON.
declare module "*.json.js" {
  const strings: Record<string, string>;
  export default strings;
}
