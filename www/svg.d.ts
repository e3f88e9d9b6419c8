// The bundler makes a data URL of it.
declare module "*.svg" {
  const url: string;
  export default url;
}
