/** What scripts/build.ts puts into the code. */

/** The code of engine/worker.ts. */
declare const WORKER_CODE: string;
/** The code of engine/reader.ts. */
declare const READER_CODE: string;
/** page.html with its loader, and with blanks for the parts and the project. */
declare const PAGE_SHELL: string;
/** The licences of the libraries in the page. */
declare const LICENCES: string;

declare module "*.css" {
  const text: string;
  export default text;
}
