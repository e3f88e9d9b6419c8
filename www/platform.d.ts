// The bundle of www/platform, which the other bundles share and do not copy.
export * from "./platform/index";
