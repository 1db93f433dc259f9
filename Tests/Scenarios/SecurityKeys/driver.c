// A reader driver for pcscd that relays to a simulated card, on the socket /run/card-NNN for USB device NNN.
// Each message starts with its length in two bytes. A one-byte message asks for the ATR: 0 also powers the card off,
// and 1 does not.
#include <ifdhandler.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static int sockets[16];
#define CARD sockets[lun >> 16 & 15]

static int relay(DWORD lun, const UCHAR *message, DWORD size, UCHAR *reply, DWORD *capacity) {
    UCHAR packet[70000] = {size >> 8, size};
    memcpy(packet + 2, message, size);
    if (send(CARD, packet, size + 2, MSG_NOSIGNAL) < 0 || recv(CARD, packet, 2, MSG_WAITALL) != 2) return 0;
    DWORD count = packet[0] << 8 | packet[1];
    if (count > *capacity) return 0;
    *capacity = count;
    return count == 0 || recv(CARD, reply, count, MSG_WAITALL) == (ssize_t)count;
}

RESPONSECODE IFDHCreateChannelByName(DWORD lun, LPSTR name) {
    struct sockaddr_un address = {AF_UNIX, ""};
    snprintf(address.sun_path, sizeof address.sun_path, "/run/card-%s", name + strlen(name) - 3);
    CARD = socket(AF_UNIX, SOCK_STREAM, 0);
    return connect(CARD, (struct sockaddr *)&address, sizeof address) ? IFD_NO_SUCH_DEVICE : IFD_SUCCESS;
}

RESPONSECODE IFDHCloseChannel(DWORD lun) { return close(CARD); }

RESPONSECODE IFDHPowerICC(DWORD lun, DWORD action, PUCHAR atr, PDWORD size) {
    *size = MAX_ATR_SIZE;
    return relay(lun, (UCHAR[]){0}, 1, atr, size) ? IFD_SUCCESS : IFD_NO_SUCH_DEVICE;
}

RESPONSECODE IFDHICCPresence(DWORD lun) {
    UCHAR atr[MAX_ATR_SIZE];
    DWORD size = sizeof atr;
    return !relay(lun, (UCHAR[]){1}, 1, atr, &size) ? IFD_NO_SUCH_DEVICE : size ? IFD_ICC_PRESENT : IFD_ICC_NOT_PRESENT;
}

RESPONSECODE IFDHTransmitToICC(DWORD lun, SCARD_IO_HEADER sent, PUCHAR command, DWORD size, PUCHAR reply, PDWORD capacity, PSCARD_IO_HEADER got) {
    return !relay(lun, command, size, reply, capacity) ? IFD_NO_SUCH_DEVICE : *capacity ? IFD_SUCCESS : IFD_ICC_NOT_PRESENT;
}

RESPONSECODE IFDHGetCapabilities(DWORD lun, DWORD tag, PDWORD size, PUCHAR value) {
    if (tag != TAG_IFD_SIMULTANEOUS_ACCESS && tag != TAG_IFD_THREAD_SAFE) return IFD_ERROR_TAG;
    *size = 1;
    *value = tag == TAG_IFD_THREAD_SAFE ? 1 : 16;
    return IFD_SUCCESS;
}

RESPONSECODE IFDHCreateChannel(DWORD lun, DWORD channel) { return IFD_NOT_SUPPORTED; }
RESPONSECODE IFDHSetCapabilities(DWORD lun, DWORD tag, DWORD size, PUCHAR value) { return IFD_ERROR_TAG; }
RESPONSECODE IFDHSetProtocolParameters(DWORD lun, DWORD protocol, UCHAR flags, UCHAR a, UCHAR b, UCHAR c) { return IFD_SUCCESS; }
RESPONSECODE IFDHControl(DWORD lun, DWORD code, PUCHAR in, DWORD size, PUCHAR out, DWORD capacity, LPDWORD count) { return IFD_NOT_SUPPORTED; }
