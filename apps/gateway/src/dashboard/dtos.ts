import { applyDecorators } from '@nestjs/common';
import { LIMITS, type NewConnection, type NewSite, type ProofRequest, type SiteChange } from '@sitebridge/protocol';
import { Transform } from 'class-transformer';
import { ArrayNotEmpty, IsArray, IsNotEmpty, IsString, Matches, MaxLength, ValidateIf } from 'class-validator';

/** Unlike `IsOptional`, this does not let null through. */
export function Optional(): PropertyDecorator {
  return ValidateIf((_body, value) => value !== undefined);
}

function IsName(): PropertyDecorator {
  return applyDecorators(
    Transform(({ value }: { value: unknown }) => (typeof value === 'string' ? value.trim() : value)),
    IsString(),
    // Counts UTF-16 units, as the relay's schema does; `MaxLength` would pass a name that the extension then rejects.
    Matches(new RegExp(`^[^]{0,${LIMITS.nameChars}}$`), {
      message: `$property must have at most ${LIMITS.nameChars} characters`,
    }),
    Matches(/^[^\p{Cc}\p{Cs}\p{Bidi_Control}]*$/u, { message: '$property must not hold control characters' }),
  );
}

function IsStringList(): PropertyDecorator {
  return applyDecorators(IsArray(), IsString({ each: true }));
}

export class SiteChangeDto implements SiteChange {
  /** A blank name counts as none. */
  @Optional()
  @IsName()
  readonly name?: string;

  @Optional()
  @IsStringList()
  readonly origins?: string[];
}

export class NewSiteDto extends SiteChangeDto implements NewSite {
  @IsString()
  readonly url!: string;
}

export class NewConnectionDto implements NewConnection {
  @IsNotEmpty()
  @IsName()
  readonly name!: string;

  @ArrayNotEmpty()
  @IsStringList()
  readonly siteIds!: string[];
}

export class ProofRequestDto implements ProofRequest {
  @MaxLength(64)
  @IsString()
  readonly credential!: string;

  @Matches(/^[\da-f]{32,64}$/, { message: 'nonce must be 32 to 64 hexadecimal digits' })
  readonly nonce!: string;
}
