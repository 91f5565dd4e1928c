// The module that Emscripten makes of driver/.
declare module "marsc-command" {
  export default function createCommand(
    properties: object,
  ): Promise<{ callMain(args: string[]): number }>;
}
