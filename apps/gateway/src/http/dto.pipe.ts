import { Injectable, ValidationPipe, type ArgumentMetadata, type ValidationError } from '@nestjs/common';
import { clip } from '@sitebridge/policy';
import { refuse } from '@sitebridge/protocol';
import { RefusalException } from './refusal.exception';

const MAX_CAUSE_CHARS = 400;

function invalid(cause: string): RefusalException {
  return new RefusalException(refuse('invalid_input', `${clip(cause, MAX_CAUSE_CHARS)}. Correct it and try again.`));
}

@Injectable()
export class DtoPipe extends ValidationPipe {
  constructor() {
    super({
      transform: true,
      whitelist: true,
      forbidNonWhitelisted: true,
      stopAtFirstError: true,
      exceptionFactory: (errors: ValidationError[]) =>
        invalid(errors.flatMap(({ constraints = {} }) => Object.values(constraints)).join('; ')),
    });
  }

  /** class-validator passes a list, or no body at all, wherever every field is optional. */
  override transform(value: unknown, metadata: ArgumentMetadata): Promise<unknown> {
    if (metadata.type === 'body' && (value === undefined || Array.isArray(value))) {
      throw invalid('The body must be a JSON object, sent as application/json');
    }
    return super.transform(value, metadata);
  }
}
