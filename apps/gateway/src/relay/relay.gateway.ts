import type { IncomingMessage } from 'node:http';
import {
  SubscribeMessage,
  WebSocketGateway,
  type OnGatewayConnection,
  type OnGatewayDisconnect,
} from '@nestjs/websockets';
import { refuse, RELAY_PATH, type BrowserData, type Refusal } from '@sitebridge/protocol';
import type { WebSocket } from 'ws';
import { PairingService } from '../pairing/pairing.service';
import { Clock } from '../runtime/clock';
import { Link } from './link';
import { MALFORMED, verifyClient } from './relay.adapter';
import { RelayService, type ToolMessage } from './relay.service';
import { SignOnService } from './sign-on.service';

const NOT_SIGNED_ON = refuse('access_denied', 'This socket has not signed on. Say hello and prove the key first.');
const SIGNED_ON = refuse('invalid_input', 'This socket has already signed on. Open another one for that.');

type Handled = Promise<void> | undefined;

/** The adapter has checked each message against its schema before it gets here. */
@WebSocketGateway({ path: RELAY_PATH, verifyClient })
export class RelayGateway implements OnGatewayConnection, OnGatewayDisconnect {
  private readonly links = new WeakMap<WebSocket, Link>();

  constructor(
    private readonly signOn: SignOnService,
    private readonly relay: RelayService,
    private readonly pairing: PairingService,
    private readonly clock: Clock,
  ) {}

  handleConnection(socket: WebSocket, request: IncomingMessage): void {
    // The Host check has made sure that this is the port which the extension dialled.
    this.links.set(socket, new Link(socket, request.socket.localPort ?? 0, this.clock));
  }

  handleDisconnect(socket: WebSocket): void {
    // Deferred and in turn, so that the socket's last messages, still on their way through Nest, count.
    setImmediate(() => void this.inTurn(socket, (link) => this.relay.drop(link)));
  }

  @SubscribeMessage('pair')
  pair(socket: WebSocket, data: BrowserData<'pair'>): Handled {
    return this.fromStranger(socket, (link) => this.signOn.pair(link, data));
  }

  @SubscribeMessage('hello')
  hello(socket: WebSocket, data: BrowserData<'hello'>): Handled {
    return this.fromStranger(socket, (link) => this.signOn.hello(link, data));
  }

  @SubscribeMessage('prove')
  prove(socket: WebSocket, data: BrowserData<'prove'>): Handled {
    return this.fromStranger(socket, (link) => this.signOn.prove(link, data));
  }

  @SubscribeMessage('sync')
  sync(socket: WebSocket, { actions }: BrowserData<'sync'>): Handled {
    return this.fromBrowser(socket, (browserId) => this.relay.receiveSync(browserId, actions));
  }

  @SubscribeMessage('presence')
  presence(socket: WebSocket, { sites }: BrowserData<'presence'>): Handled {
    return this.fromBrowser(socket, (browserId) => this.relay.receivePresence(browserId, sites));
  }

  @SubscribeMessage('update')
  update(socket: WebSocket, update: BrowserData<'update'>): Handled {
    return this.fromBrowser(socket, (browserId) => this.relay.receiveUpdate(browserId, update));
  }

  @SubscribeMessage('learned')
  learned(socket: WebSocket, data: BrowserData<'learned'>): Handled {
    return this.aboutTools(socket, { event: 'learned', data });
  }

  @SubscribeMessage('described')
  described(socket: WebSocket, data: BrowserData<'described'>): Handled {
    return this.aboutTools(socket, { event: 'described', data });
  }

  @SubscribeMessage('pin')
  pin(socket: WebSocket, data: BrowserData<'pin'>): Handled {
    return this.aboutTools(socket, { event: 'pin', data });
  }

  @SubscribeMessage('find_api')
  findApi(socket: WebSocket, data: BrowserData<'find_api'>): Handled {
    return this.aboutTools(socket, { event: 'find_api', data });
  }

  @SubscribeMessage('unpair')
  unpair(socket: WebSocket): Handled {
    return this.fromBrowser(socket, async (browserId) => void (await this.pairing.removeBrowser(browserId)));
  }

  @SubscribeMessage('ping')
  ping(socket: WebSocket): Handled {
    return this.fromBrowser(socket, (browserId) => this.relay.send(browserId, 'pong', {}));
  }

  @SubscribeMessage(MALFORMED)
  malformed(socket: WebSocket, refusal: Refusal): Handled {
    return this.inTurn(socket, (link) => link.send('refused', refusal));
  }

  private aboutTools(socket: WebSocket, message: ToolMessage): Handled {
    return this.fromBrowser(socket, (browserId) => this.relay.receiveToolMessage(browserId, message));
  }

  private fromStranger(socket: WebSocket, work: (link: Link) => Promise<void>): Handled {
    return this.inTurn(socket, (link) => (link.browserId ? link.send('refused', SIGNED_ON) : work(link)));
  }

  private fromBrowser(socket: WebSocket, work: (browserId: string) => void | Promise<void>): Handled {
    return this.inTurn(socket, (link) => (link.browserId ? work(link.browserId) : link.close(NOT_SIGNED_ON)));
  }

  private inTurn(socket: WebSocket, work: (link: Link) => void | Promise<void>): Handled {
    const link = this.links.get(socket);
    return link?.inTurn(() => work(link));
  }
}
