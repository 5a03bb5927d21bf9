// The errors that people are meant to read, and how to recognise the system's.

/** Its message names the cause and the remedy. */
export class UserError extends Error {}

/** The command line itself is wrong. */
export class UsageError extends UserError {}

export function errorCode(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code) : "";
}

export function isReadOnly(error: unknown): boolean {
  return /^(EROFS|EACCES|EPERM|SQLITE_READONLY|SQLITE_CANTOPEN|SQLITE_PERM)/.test(errorCode(error));
}

export function isDiskFull(error: unknown): boolean {
  return /^(ENOSPC|EDQUOT|EFBIG|SQLITE_FULL|SQLITE_IOERR_(WRITE|SHMSIZE))/.test(errorCode(error));
}

export function isDamagedDatabase(error: unknown): boolean {
  if (/^SQLITE_(CORRUPT|NOTADB|IOERR_SHORT_READ)/.test(errorCode(error))) return true;
  return (
    error instanceof Error && /no such (table|column)|vtable constructor|invalid fts5|malformed/.test(error.message)
  );
}

export function describeError(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  if (error instanceof UserError) return message;
  if (isDiskFull(error)) return `The disk is full (${message}). Free some space and try again; nothing was lost.`;
  if (isReadOnly(error)) return `No permission (${message}). Run this as a user who can write to the checkout.`;
  if (/^(EEXIST|ENOTDIR).*mkdir/.test(message))
    return `A file stands where a folder is needed (${message}). Move that file away.`;
  if (isDamagedDatabase(error)) return `The index is damaged (${message}). Run \`rag-rat index --full\` to rebuild it.`;
  return message;
}
