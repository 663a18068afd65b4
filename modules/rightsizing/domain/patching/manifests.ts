import { listAt, textAt, type Assignment, type Path } from '../../../../platform/domain/json-data.ts';

export const KUSTOMIZATION_NAMES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];

export interface ManifestFile {
  /** From the folder that is being patched, with slashes. */
  path: string;
  /** A patch that is written inside a kustomization appears as a list of documents too, not as text. */
  documents: unknown[];
  /** Why it has no documents. */
  unreadable?: string;
  /** A kustomization led here, but it is not part of the folder. It is only read. */
  outside?: boolean;
}

export interface Folder {
  files: readonly ManifestFile[];
  /** What a kustomization means by `reference`: a file, or a folder's kustomization. */
  open(kustomization: ManifestFile, reference: string): ManifestFile;
  /** The edits that cannot be made without changing anything else in their file, each with the reason. */
  obstaclesTo(edits: readonly Edit[]): Map<Edit, string>;
}

/** An object, or a patch of one, and where it is written. */
export interface Manifest {
  file: ManifestFile;
  /** Within the file's documents. */
  path: Path;
  content: unknown;
}

export interface Edit extends Assignment {
  file: ManifestFile;
}

export function isKustomization(path: string): boolean {
  return KUSTOMIZATION_NAMES.includes(path.slice(path.lastIndexOf('/') + 1));
}

/** The objects among the documents at `path`, with every `List` unpacked. */
export function manifestsIn(file: ManifestFile, path: Path = []): Manifest[] {
  return listAt(file.documents, ...path).flatMap((content, index) =>
    textAt(content, 'kind')?.endsWith('List')
      ? manifestsIn(file, [...path, index, 'items'])
      : [{ file, path: [...path, index], content }],
  );
}
